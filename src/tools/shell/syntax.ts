import type * as Bash from "unbash";
import { parse } from "unbash";
import type { Assignment, Node, Redirect, ShellWord, SimpleCommand, WordPart } from "./tree.ts";

/** The line cannot be followed: a syntax error, or more of something than our limits allow. */
export class Unreadable extends Error {}

/** The only user of unbash. Throws `Unreadable`. */
export function parseTree(source: string): Node {
  // zsh indexes an array without braces.
  const braced = source.includes("$pipestatus[") ? source.replace(/\$(pipestatus\[\d\])/g, "${$1}") : source;
  return script(parse(braced));
}

function script(parsed: Bash.ParsedScript | undefined): Node {
  if (!parsed || parsed.errors?.length) throw new Unreadable();
  return list(parsed);
}

function list(from: { commands: readonly Bash.Statement[] } | undefined): Node {
  const items = (from?.commands ?? []).map(
    (statement): Node =>
      statement.background ? { kind: "background", body: node(statement.command) } : node(statement.command),
  );
  return items.length === 1 && items[0] ? items[0] : { kind: "list", items };
}

function node(from: Bash.PipelineNode | Bash.AndOr | Bash.CompoundList): Node {
  switch (from.type) {
    case "Command":
      return command(from);
    case "CompoundList":
      return list(from);
    case "BraceGroup":
      return list(from.body);
    case "Subshell":
      return { kind: "subshell", body: list(from.body) };
    case "Coproc":
      return { kind: "background", body: node(from.body) };
    case "Function":
      return { kind: "function", name: from.name.value, body: node(from.body) };
    case "Redirected":
      return { kind: "redirected", body: node(from.command), redirects: from.redirects.map(redirect) };
    case "Pipeline":
      return {
        kind: "pipeline",
        stages: from.commands.map(node),
        mergesErrors: from.operators.map((operator) => operator === "|&"),
        negated: from.prefixes.filter((prefix) => prefix.type === "Negation").length % 2 === 1,
      };
    case "AndOr": {
      const [first = list(undefined), ...others] = from.commands.map(node);
      const rest = others.map((other, index) => ({ operator: from.operators[index] ?? "&&", node: other }));
      return { kind: "chain", first, rest };
    }
    case "If":
      return [from, ...from.elif].reduceRight(
        (alternate: Node, { clause, then }): Node => ({
          kind: "if",
          condition: list(clause),
          consequent: list(then),
          alternate,
        }),
        list(from.else),
      );
    case "For":
    case "Select": {
      const words = from.wordlist?.map(word) ?? [{ parts: [variable("$@", true)] }];
      return { kind: "for", name: from.name.value, words, body: list(from.body) };
    }
    case "ArithmeticFor":
      return { kind: "while", condition: test([]), until: false, body: list(from.body) };
    case "While":
      return { kind: "while", condition: list(from.clause), until: from.kind === "until", body: list(from.body) };
    case "Case":
      return { kind: "case", subject: word(from.word), branches: from.items.map((item) => list(item.body)) };
    case "TestCommand":
      return test(testWords(from.expression));
    case "ArithmeticCommand":
      return arithmetic(from.body);
  }
}

function command(from: Bash.Command): SimpleCommand {
  const assignments = from.prefix.filter((item) => item.type === "Assignment");
  const words = from.name ? [from.name, ...from.args] : [];
  return {
    kind: "command",
    assignments: assignments.map(assignment),
    words: words.map((item) => (item.type === "Word" ? word(item) : declaration(item, from.name?.value !== "alias"))),
    redirects: from.redirects.map(redirect),
    text: [...assignments, ...words].map((item) => item.text).join(" "),
  };
}

function test(operands: ShellWord[]): SimpleCommand {
  return { kind: "command", assignments: [], words: [literal("test"), ...operands], redirects: [], text: "test" };
}

function testWords(from: Bash.TestExpression): ShellWord[] {
  if (from.type === "TestBinary") return [word(from.left), literal(from.operator), word(from.right)];
  if (from.type === "TestUnary") return [literal(from.operator), word(from.operand)];
  if (from.type === "TestGroup") return testWords(from.expression);
  if (from.type === "TestNot") return [...from.negations.map(() => literal("!")), ...testWords(from.operand)];
  return from.operands.flatMap((operand) => [literal(from.operator), ...testWords(operand)]);
}

function arithmetic(body: string): SimpleCommand {
  const [, name, operator = "!=", number = "0"] = /^\$?(\w+|\?)(?: *([=!]=) *(\d+))?$/.exec(body.trim()) ?? [];
  if (name) return test([{ parts: [variable(`$${name}`, true)] }, literal(operator), literal(number)]);
  return { ...test([]), words: [literal("let"), literal(body)], text: `((${body}))` };
}

function assignment({ name, value, text, append, index }: Bash.Assignment): Assignment {
  if (value.type === "Word" && !append && !index) return { name, value: word(value) };
  const inner = (value.type === "Word" ? [value] : value.elements).flatMap((element) => word(element).parts);
  const substitutions = inner.filter((item) => item.kind === "substitution");
  return { name, value: { parts: [{ kind: "opaque", text }, ...substitutions] } };
}

function declaration(from: Bash.Assignment, setsVariable: boolean): ShellWord {
  const assigned = assignment(from);
  return {
    parts: [{ kind: "text", text: `${from.name}=` }, ...assigned.value.parts],
    assignment: setsVariable ? assigned : undefined,
  };
}

function redirect(from: Bash.Redirection): Redirect {
  const { descriptor: written } = from;
  const descriptor = written && (written.type === "FileDescriptor" ? written.value : 10);
  if (from.type === "HereDoc") {
    const parts = from.body.parts?.flatMap((item) => part(item, true));
    return { operator: "<<", descriptor, target: parts ? { parts } : literal(from.body.text) };
  }
  const target = from.target ? word(from.target) : literal("");
  return { operator: from.type === "HereString" ? "<<" : from.operator, descriptor, target };
}

function word(from: Bash.Word): ShellWord {
  return from.parts ? { parts: from.parts.flatMap((item) => part(item, false)) } : literal(from.value);
}

function literal(text: string): ShellWord {
  return { parts: [{ kind: "text", text }] };
}

function variable(text: string, quoted: boolean): WordPart {
  return { kind: "variable", text, name: text.slice(1), quoted };
}

function part(from: Bash.WordPart, quoted: boolean): WordPart[] {
  const { text } = from;
  switch (from.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [{ kind: "text", text: from.value }];
    case "Glob":
    case "ExtendedGlob":
      return [{ kind: "text", text }];
    case "BraceExpansion":
      return [{ kind: "braces", text }];
    case "DoubleQuoted":
    case "LocaleString":
      return from.parts.length ? from.parts.flatMap((child) => part(child, true)) : [{ kind: "text", text: "" }];
    case "SimpleExpansion":
      return [variable(text, quoted)];
    case "ParameterExpansion": {
      const { operation } = from;
      const fallback = operation?.type === "Default" && /[-=]/.test(operation.operator) ? operation.operand : undefined;
      if (from.prefix || (operation && !fallback)) return [{ kind: "opaque", text }];
      const index = from.index?.value;
      return [{ kind: "variable", text, name: from.parameter, quoted, index, fallback: fallback && word(fallback) }];
    }
    case "CommandExpansion":
    case "ProcessSubstitution":
      return [{ kind: "substitution", text, body: script(from.script), receivesOutput: text.startsWith(">") }];
    case "ArithmeticExpansion":
      return [{ kind: "opaque", text }];
  }
}
