import { isListed } from "../../util/tables.ts";
import { folderAfter, type WalkContext } from "./context.ts";
import { echoedPieces, toLines } from "./echo.ts";
import { expandWhole, type Field, statusValue } from "./expand.ts";
import { type Flow, LAST_STATUS, SUCCEED, sequence } from "./flow.ts";
import { type ExpandedCommand, invoke } from "./invoke.ts";
import { MAX_SAVED_STATUSES } from "./limits.ts";
import type { Assignment } from "./tree.ts";
import { readShellOptions } from "./unwrap.ts";

const ANY_STATUS: Flow = { kind: "status", value: undefined };

/** The flow of a builtin that steers the line. Others, such as `cd`, change the shell and then run like any program. */
export function builtinFlow(call: ExpandedCommand, fields: Field[], context: WalkContext): Flow | undefined {
  const [name = "", ...args] = call.argv;
  if (name === "echo" || name === "printf") return echo(call, fields, context);
  if (isListed("cd pushd popd Set-Location", name)) return changeFolder(call, context);
  const body = steer(name, args, fields, context);
  return body && { kind: "derived", index: invoke(call, context), body };
}

/** Sets a variable. Returns the flow that saves its value, where that is a status. */
export function assign({ name, value }: Assignment, context: WalkContext, before: Flow[]): Flow[] {
  const { found, shell } = context;
  const field = expandWhole(value, context, before);
  const status = statusValue(field);
  const [captured] = field.captured;
  const job = field.text === "$!" ? found.jobs.length - 1 : undefined;
  // `dir=$HOME/x` keeps what is known of it, but a program's output stays a plain `$name`.
  const isUnknown = status?.kind === "saved" || value.parts[0]?.kind === "opaque" || captured || job !== undefined;
  shell.variables.set(name, { text: isUnknown ? undefined : field.text, captured, job });
  found.changesPath ||= name === "PATH";
  found.statusNames.delete(name);
  if (!status || found.statusNames.size >= MAX_SAVED_STATUSES) return [];
  found.statusNames.add(name);
  return [{ kind: "save", name, value: status }];
}

function steer(name: string, args: string[], fields: Field[], context: WalkContext): Flow | undefined {
  const { shell, found } = context;
  switch (name) {
    case "true":
    case ":":
    case "export":
    case "local":
    case "declare":
    case "readonly":
      return SUCCEED;
    case "false":
      return { kind: "status", value: { kind: "number", number: 1 } };
    case "exit":
    case "return":
      return sequence(
        { kind: "status", value: args.length ? statusValue(fields[0]) : LAST_STATUS },
        { kind: "leave", scope: name },
      );
    case "break":
    case "continue":
      return sequence(SUCCEED, { kind: "leave", scope: name });
    case "set":
      return sequence({ kind: "options", options: readShellOptions(args) }, SUCCEED);
    case "setopt":
      return sequence({ kind: "options", options: readShellOptions(["-o", args[0]?.replace("_", "") ?? ""]) }, SUCCEED);
    case "test":
    case "[":
      return comparison(name === "[" ? fields.slice(0, -1) : fields);
    case "wait":
      return wait(args, context);
    case "exec":
      if (args.length > 0) return undefined;
      shell.redirected = context.streams;
      return SUCCEED;
    case "shift":
      context.parameters?.splice(0, Number(args[0] ?? 1));
      return SUCCEED;
    case "alias":
      for (const arg of args.filter((candidate) => candidate.includes("="))) {
        shell.aliases.set(arg.slice(0, arg.indexOf("=")), arg.slice(arg.indexOf("=") + 1));
      }
      return SUCCEED;
    case "let":
    case "read":
    case "unset":
      for (const arg of args.flatMap((expression) => expression.split(/\W+/))) {
        shell.variables.set(arg, {});
        found.statusNames.delete(arg);
        if (name === "unset") shell.functions.delete(arg);
      }
      return name === "unset" ? SUCCEED : ANY_STATUS;
    default:
      return undefined;
  }
}

function comparison([left, operator, right, ...others]: Field[]): Flow {
  const [value, expected] = [statusValue(left), statusValue(right)];
  if (!value || expected?.kind !== "number" || others.length > 0) return ANY_STATUS;
  const equal = isListed("-eq = ==", operator?.text ?? "");
  const differs = isListed("-ne !=", operator?.text ?? "") || (operator?.text === "-gt" && expected.number === 0);
  return equal || differs ? { kind: "compare", value, number: expected.number, equal } : ANY_STATUS;
}

function wait(args: string[], { found, shell }: WalkContext): Flow {
  const jobOf = (arg: string) => {
    if (arg === "$!") return found.jobs.length - 1;
    return /^%\d+$/.test(arg) ? Number(arg.slice(1)) - 1 : shell.variables.get(arg.replace(/[${}]/g, ""))?.job;
  };
  const named = args.map(jobOf);
  const awaited =
    named.includes(undefined) || args.length === 0 ? found.jobs : named.map((job) => found.jobs[job ?? 0]);
  for (const job of awaited) for (const { invocation } of job ?? []) delete invocation.background;
  if (args.length === 0) return SUCCEED;
  const last = named.at(-1);
  return last === undefined ? ANY_STATUS : { kind: "status", value: { kind: "saved", name: `&${last}` } };
}

function changeFolder(call: ExpandedCommand, context: WalkContext): Flow {
  const { shell, streams } = context;
  const [name = "", ...args] = call.argv;
  const index = invoke(call, context);
  const target = args.find((arg) => arg === "-" || !arg.startsWith("-")) ?? "~";
  if (name === "popd") shell.cwd = shell.pushedFolders.pop() ?? "";
  else {
    const from = shell.cwd;
    shell.cwd = target === "-" ? shell.previousFolder : folderAfter([target], context);
    shell.previousFolder = from;
    if (name === "pushd") shell.pushedFolders.push(from);
  }
  return { kind: "run", index, complaint: streams.errors.isRecord ? (call.complaint ?? `${name}:`) : undefined };
}

function echo(call: ExpandedCommand, fields: Field[], context: WalkContext): Flow {
  const pieces = echoedPieces(call.argv[0] === "printf", fields);
  const text = pieces.map((piece) => (typeof piece === "string" ? piece : "$")).join("");
  const captured = fields.flatMap((field) => field.captured);
  const lines = toLines(pieces);
  const inMarker = lines.some((line) => line.some((piece) => typeof piece !== "string" && piece.kind === "unknown"));
  const index = invoke({ ...call, typed: { text, captured, inMarker } }, context);
  const entry = context.found.entries[index];
  const ordered = context.streams.output.isRecord === true && !context.repeated && !context.background;
  if (entry) entry.echo = { lines, ordered };
  return { kind: "derived", index, body: { kind: "echo", index } };
}
