import { inSubshell, isUnresolved, streamsOf, type WalkContext } from "./context.ts";
import { type Flow, LAST_STATUS, type Piece, type StatusValue } from "./flow.ts";
import { MAX_EXPANDED_LENGTH } from "./limits.ts";
import { newSink, type Sink } from "./streams.ts";
import { Unreadable } from "./syntax.ts";
import type { ShellWord, WordPart } from "./tree.ts";

export interface Field {
  /** With unknown expansions as written. */
  text: string;
  pieces: Piece[];
  /** Output of earlier commands that it holds. */
  captured: Sink[];
  /** For `>(command)`: that command's input. */
  feeds?: Sink;
}

const MAX_BRACE_FIELDS = 64;

/** Expands a word as far as the line shows. The flows of its command substitutions are added to `before`. */
export function expand(word: ShellWord, context: WalkContext, before: Flow[]): Field[] {
  const [only] = word.parts;
  if (word.parts.length === 1 && only?.kind === "variable" && only.index === undefined) {
    if (only.name === "@" && context.parameters) return context.parameters.map(literal);
    const text = only.quoted || statusOf(only, context) ? undefined : variableText(only.name, context);
    if (text !== undefined && !isUnresolved(text, context))
      return counted(text, context).split(/\s+/).filter(Boolean).map(literal);
  }
  if (word.parts.length === 1 && only?.kind === "text") return [literal(counted(only.text, context))];
  let fields = [literal("")];
  for (const part of word.parts) {
    const expanded = expandPart(part, context, before);
    const choices = part.kind === "braces" ? braceChoices(part.text, fields.length) : undefined;
    fields = fields.flatMap((field) =>
      (choices?.map(literal) ?? [expanded]).map((next) => append(field, next, context)),
    );
  }
  return fields;
}

/** For places where the shell does not split words: assignments, here-documents, redirects. */
export function expandWhole(word: ShellWord, context: WalkContext, before: Flow[]): Field {
  return word.parts.reduce((field, part) => append(field, expandPart(part, context, before), context), literal(""));
}

/** The status or number that a field consists of. */
export function statusValue(field: Field | undefined): StatusValue | undefined {
  const [piece, ...others] = field?.pieces.filter((candidate) => candidate !== "") ?? [];
  if (piece === undefined || others.length > 0) return undefined;
  if (typeof piece === "string") return /^\d{1,3}$/.test(piece) ? { kind: "number", number: Number(piece) } : undefined;
  return piece.kind === "unknown" ? undefined : piece;
}

function literal(text: string): Field {
  return { text, pieces: [text], captured: [] };
}

function unknown(text: string, context: WalkContext, captured: Sink[] = []): Field {
  context.found.unresolved.add(text);
  return { text, pieces: [{ kind: "unknown" }], captured };
}

function counted(text: string, { found }: WalkContext): string {
  found.expandedLength += text.length;
  if (found.expandedLength > MAX_EXPANDED_LENGTH) throw new Unreadable();
  return text;
}

function append(field: Field, next: Field, context: WalkContext): Field {
  context.found.expandedLength += field.pieces.length;
  return {
    text: field.text + counted(next.text, context),
    pieces: [...field.pieces, ...next.pieces],
    captured: [...field.captured, ...next.captured],
    feeds: next.feeds,
  };
}

function braceChoices(text: string, fieldCount: number): string[] | undefined {
  const choices = text.slice(1, -1).split(",");
  const isSimple = choices.length > 1 && !/[{$"'\\]/.test(text.slice(1));
  return isSimple && choices.length * fieldCount <= MAX_BRACE_FIELDS ? choices : undefined;
}

function expandPart(part: WordPart, context: WalkContext, before: Flow[]): Field {
  if (part.kind === "text") return literal(part.text);
  if (part.kind === "substitution") return substitute(part, context, before);
  if (part.kind === "status") return { ...unknown(part.text, context), pieces: [part.value] };
  if (part.kind !== "variable") return unknown(part.text, context);
  const text = part.index === undefined ? variableText(part.name, context) : undefined;
  const status = statusOf(part, context);
  if (status) return { ...(text === undefined ? unknown(part.text, context) : literal(text)), pieces: [status] };
  if (text === "" && part.fallback) return expandWhole(part.fallback, context, before);
  if (text !== undefined)
    return isUnresolved(text, context) ? { ...literal(text), pieces: [{ kind: "unknown" }] } : literal(text);
  const captured = context.shell.variables.get(part.name)?.captured;
  return unknown(part.text, context, captured ? [captured] : []);
}

function variableText(name: string, { shell, parameters }: WalkContext): string | undefined {
  if (name === "PWD") return shell.cwd || undefined;
  if (name === "*" || name === "@") return parameters?.join(" ");
  if (parameters && /^[1-9]$/.test(name)) return parameters[Number(name) - 1] ?? "";
  return shell.variables.get(name)?.text;
}

function statusOf({ name, index }: WordPart & { kind: "variable" }, { found }: WalkContext): StatusValue | undefined {
  if (name === "?") return LAST_STATUS;
  const stage = Number(index ?? 0);
  if (name === "PIPESTATUS" && stage >= 0) return { kind: "saved", name: `|${stage}` };
  if (name === "pipestatus" && stage >= 1) return { kind: "saved", name: `|${stage - 1}` };
  if (name === "PIPESTATUS" || name === "pipestatus") return { kind: "saved", name: "|" };
  return found.statusNames.has(name) ? { kind: "saved", name } : undefined;
}

function substitute(part: WordPart & { kind: "substitution" }, context: WalkContext, before: Flow[]): Field {
  const sink = newSink();
  const outer = streamsOf(context);
  const streams = part.receivesOutput ? { ...outer, input: sink } : { ...outer, output: sink };
  const body = context.walk(part.body, { ...inSubshell(context), streams });
  before.push({ kind: "subshell", body, options: { errexit: false } });
  if (part.receivesOutput) return { ...unknown(part.text, context), feeds: sink };
  if (part.body.kind === "command") {
    const { text } = part.body;
    if (text === "pwd" && context.shell.cwd !== "") return literal(context.shell.cwd);
    if (/^mktemp\b/.test(text))
      return { ...unknown(part.text, context), text: `/tmp/tmp.${context.found.entries.length}` };
    if (text === "cat" && sink.text !== undefined && !part.text.startsWith("<")) return literal(sink.text.trimEnd());
  }
  return unknown(part.text, context, [sink]);
}
