import { walkCommand } from "./command.ts";
import { inSubshell, isUnresolved, streamsOf, type WalkContext } from "./context.ts";
import { expand, expandWhole } from "./expand.ts";
import { type Flow, LAST_STATUS, SUCCEED, sequence } from "./flow.ts";
import { addRedirectWrites } from "./invoke.ts";
import { MAX_NESTING, MAX_NODES, MAX_UNROLLED } from "./limits.ts";
import { redirect } from "./redirects.ts";
import { newSink } from "./streams.ts";
import { Unreadable } from "./syntax.ts";
import type { Node } from "./tree.ts";

/** Goes through the syntax in order of execution, adding invocations to the findings. */
export function walk(node: Node, outer: WalkContext): Flow {
  if (outer.depth > MAX_NESTING || ++outer.found.nodes > MAX_NODES) throw new Unreadable();
  const context = { ...outer, depth: outer.depth + 1 };
  switch (node.kind) {
    case "command":
      return { kind: "simple", body: walkCommand(node, context) };
    case "list":
      return node.items.length > 0 ? sequence(...node.items.map((item) => walk(item, context))) : SUCCEED;
    case "pipeline":
      return walkPipeline(node, context);
    case "chain": {
      const first = walk(node.first, context);
      const rest = node.rest.map(({ operator, node: next }) => ({
        operator,
        flow: operator === "&&" ? walk(next, context) : walkBranch(next, context),
      }));
      return { kind: "chain", first, rest };
    }
    case "if": {
      const condition = walk(node.condition, context);
      const consequent = walkBranch(node.consequent, context);
      return { kind: "if", condition, consequent, alternate: walkBranch(node.alternate, context) };
    }
    case "case": {
      const before: Flow[] = [];
      expandWhole(node.subject, context, before);
      const branches = node.branches.map((branch) => walkBranch(branch, context));
      return sequence(...before, { kind: "either", branches: [SUCCEED, ...branches] });
    }
    case "for":
      return walkFor(node, context);
    case "while":
      return walkWhile(node, context);
    case "subshell":
      return { kind: "simple", body: { kind: "subshell", body: walk(node.body, inSubshell(context)) } };
    case "background":
      return walkBackground(node.body, context);
    case "redirected": {
      const before: Flow[] = [];
      const { streams, targets } = redirect(node.redirects, context, before);
      const { cwd } = context.shell;
      const body = walk(node.body, { ...context, streams });
      const last = context.found.entries.at(-1);
      if (last) addRedirectWrites(last.invocation, targets, cwd, context);
      return sequence(...before, body);
    }
    case "flow":
      return node.flow;
    case "function":
      context.shell.functions.set(node.name, node.body);
      return SUCCEED;
  }
}

function walkPipeline(node: Node & { kind: "pipeline" }, context: WalkContext): Flow {
  const outer = streamsOf(context);
  let { input } = outer;
  const stages = node.stages.map((stage, at) => {
    if (node.stages.length === 1) return walk(stage, context);
    const output = at === node.stages.length - 1 ? outer.output : newSink();
    const streams = { input, output, errors: node.mergesErrors[at] ? output : outer.errors };
    input = output;
    return walk(stage, { ...inSubshell(context), streams });
  });
  const body: Flow = stages.length > 1 ? { kind: "pipeline", stages } : sequence(...stages);
  return node.negated ? { kind: "not", body } : body;
}

/** What a branch changes in the shell is unknown after it. */
function walkBranch(node: Node, context: WalkContext): Flow {
  const branch = { ...inSubshell(context), conditional: true };
  const flow = walk(node, branch);
  const { shell } = context;
  if (branch.shell.cwd !== shell.cwd) shell.cwd = "";
  for (const [name, variable] of branch.shell.variables) {
    if (shell.variables.get(name) !== variable) shell.variables.set(name, { ...variable, text: undefined });
  }
  for (const [name, body] of branch.shell.functions) if (!shell.functions.has(name)) shell.functions.set(name, body);
  return flow;
}

function walkFor({ name, words, body }: Node & { kind: "for" }, context: WalkContext): Flow {
  const before: Flow[] = [];
  const items = words.flatMap((word) => expand(word, context, before)).map((field) => field.text);
  const isOpen = (item: string) => isUnresolved(item, context) || /[*?[]|^\{/.test(item);
  const iterate = (text: string | undefined, repeated: boolean | undefined): Flow => {
    context.shell.variables.set(name, { text });
    context.found.statusNames.delete(name);
    return { kind: "catch", scope: "continue", body: walk(body, { ...context, repeated }) };
  };
  const loop: Flow =
    items.length > 0 && items.length <= MAX_UNROLLED && !items.some(isOpen)
      ? sequence(...items.map((item) => iterate(item, context.repeated)))
      : { kind: "repeat", body: iterate(undefined, true) };
  const mayBeEmpty = items.every((item) => isUnresolved(item, context) && !/^(?:\$\(seq |\{)/.test(item));
  return sequence(...before, {
    kind: "catch",
    scope: "break",
    body: mayBeEmpty ? { kind: "either", branches: [SUCCEED, loop] } : loop,
  });
}

function walkWhile(node: Node & { kind: "while" }, outer: WalkContext): Flow {
  const context = { ...outer, repeated: true };
  const tested = walk(node.condition, context);
  const condition: Flow = node.until ? { kind: "not", body: tested } : tested;
  const consequent: Flow = { kind: "catch", scope: "continue", body: walkBranch(node.body, context) };
  // The loop's status is that of its last round, which we do not keep across the final test.
  const alternate = sequence({ kind: "status", value: undefined }, { kind: "leave", scope: "break" });
  return {
    kind: "catch",
    scope: "break",
    body: { kind: "repeat", body: { kind: "if", condition, consequent, alternate } },
  };
}

function walkBackground(node: Node, context: WalkContext): Flow {
  const { entries, jobs } = context.found;
  const start = entries.length;
  const body = walk(node, { ...inSubshell(context), background: true });
  jobs.push(entries.slice(start));
  return sequence(
    { kind: "subshell", body },
    { kind: "save", name: `&${jobs.length - 1}`, value: LAST_STATUS },
    SUCCEED,
  );
}
