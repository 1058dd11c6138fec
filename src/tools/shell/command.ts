import type { Dialect } from "../../model/step.ts";
import { readOptions } from "../../util/options.ts";
import { isListed } from "../../util/tables.ts";
import { quoteWords } from "../../util/words.ts";
import { assign, builtinFlow } from "./builtins.ts";
import { folderAfter, inSubshell, isUnresolved, type WalkContext } from "./context.ts";
import { expand, type Field } from "./expand.ts";
import { type Flow, LAST_STATUS, SUCCEED, sequence } from "./flow.ts";
import { addRedirectWrites, type ExpandedCommand, invoke } from "./invoke.ts";
import { MAX_NESTING, MAX_NODES } from "./limits.ts";
import { parsePowerShell } from "./powershell/grammar.ts";
import { complaintOf, isInert, isProjectPath } from "./programs.ts";
import { redirect, writtenFile } from "./redirects.ts";
import { parseTree, Unreadable } from "./syntax.ts";
import type { Node, SimpleCommand } from "./tree.ts";
import { type Launch, programName, unwrap } from "./unwrap.ts";

/** Parsing a character again costs about this many expansions of one. */
const PARSING_COST = 6;
const MAX_STAND_IN_LENGTH = 2_000;
const XARGS_VALUED = "-I -n -P -L -d -s -a -E --max-args --max-procs --delimiter";

export function walkCommand(command: SimpleCommand, outer: WalkContext): Flow {
  const before: Flow[] = [];
  const words = command.words.filter((word) => !word.assignment);
  const fields = words.flatMap((word) => expand(word, outer, before));
  const declared = command.words.flatMap((word) => word.assignment ?? []);
  const isBare = fields.length === 0;
  const assigned = [...command.assignments, ...declared].flatMap((assignment) =>
    assign(assignment, isBare || declared.includes(assignment) ? outer : inSubshell(outer), before),
  );
  const { streams, targets, sources } = redirect(command.redirects, outer, before);
  const context = { ...outer, streams };
  const argv = fields.map((field) => field.text);
  const call: ExpandedCommand = {
    argv,
    text: repeatableText(command, argv, outer),
    targets,
    sources,
    complaint: command.complaint,
  };
  if (isBare) {
    if (targets.length === 0) return sequence(...before, ...assigned, ...(before.length > 0 ? [] : [SUCCEED]));
    return sequence(...before, { kind: "derived", index: invoke(call, context), body: SUCCEED });
  }
  const own = sequence(...(declared.length > 0 ? assigned : []), walkCall(call, fields, context));
  if (before.length === 0) return own;
  // A substitution must not replace the `$?` that the same command goes on to use.
  const restore: Flow = { kind: "status", value: { kind: "saved", name: "?outer" } };
  const forget: Flow = { kind: "save", name: "?outer", value: undefined };
  return sequence({ kind: "save", name: "?outer", value: LAST_STATUS }, ...before, restore, forget, own);
}

/** `pytest $file` means nothing outside its line, so variables are filled in where all of them are known. */
function repeatableText({ text, words, assignments }: SimpleCommand, argv: string[], context: WalkContext): string {
  const hasVariables = words.some((word) => word.parts.some((part) => part.kind === "variable"));
  const isKnown = (arg: string) => !isUnresolved(arg, context) && !/[*?~]/.test(arg);
  return hasVariables && assignments.length === 0 && argv.every(isKnown) ? quoteWords(argv) : text;
}

function walkCall(call: ExpandedCommand, fields: Field[], context: WalkContext): Flow {
  const [name = "", ...args] = call.argv;
  const definition = context.shell.functions.get(name) ?? aliasBody(name, args, context);
  if (definition) return walkDefinition(definition, call, context);
  if (name === "eval") return withRedirects(call, context, walkScript(args.join(" "), context) ?? run(call, context));
  const flow = builtinFlow(call, fields.slice(1), context) ?? walkLaunch(call, context);
  return name === "exec" && args.length > 0 ? sequence(flow, { kind: "leave", scope: "exit" }) : flow;
}

function aliasBody(name: string, args: string[], { shell }: WalkContext): Node | undefined {
  const alias = shell.aliases.get(name);
  return alias === undefined ? undefined : tryParse(`${alias} ${quoteWords(args)}`);
}

function walkDefinition(definition: Node, call: ExpandedCommand, context: WalkContext): Flow {
  const [name = "", ...parameters] = call.argv;
  const { functions, aliases } = context.shell;
  const table: Map<string, unknown> = functions.has(name) ? functions : aliases;
  const entry = table.get(name);
  // Without the name, a call from within is one of the real program, and recursion ends.
  table.delete(name);
  const start = context.found.entries.length;
  const body: Flow = { kind: "catch", scope: "return", body: context.walk(definition, { ...context, parameters }) };
  table.set(name, entry);
  const inner = context.found.entries.slice(start);
  if (!inner.every(({ invocation }) => onlyPrints(invocation.program))) return withRedirects(call, context, body);
  return { kind: "derived", index: invoke({ ...call, shadowed: true }, context), body };
}

function onlyPrints(program: string): boolean {
  return isListed("echo printf cat true false : exit return sleep set", program);
}

function walkLaunch(call: ExpandedCommand, outer: WalkContext): Flow {
  const launch = unwrap(call.argv);
  const isElsewhere = launch.directories.length > 0 || launch.remote || launch.detached;
  const context = isElsewhere ? launched(launch, outer) : outer;
  const script = launch.readsScript ? context.streams.input?.text : launch.script;
  const inner = { ...call, argv: launch.argv };
  const flow =
    script === undefined
      ? walkProgram(inner, context)
      : withRedirects(call, outer, walkShell(script, launch, context) ?? run({ ...call, targets: [] }, context));
  return launch.detached ? sequence(flow, { kind: "status", value: undefined }) : flow;
}

function launched(launch: Launch, outer: WalkContext): WalkContext {
  const context = inSubshell(outer);
  context.shell.cwd = folderAfter(launch.directories, outer);
  const remote = outer.remote || launch.remote;
  return { ...context, remote, background: outer.background || launch.detached, launchedFrom: outer };
}

function walkShell(script: string, launch: Launch, outer: WalkContext): Flow | undefined {
  const parameters = launch.readsScript ? undefined : launch.argv.slice(1);
  const body = walkScript(script, { ...inSubshell(outer), parameters, launchedFrom: undefined }, launch.dialect);
  const options = { errexit: false, pipefail: false, ...launch.shellOptions };
  return body && { kind: "subshell", body, options, fresh: true };
}

function walkScript(script: string, context: WalkContext, dialect?: Dialect): Flow | undefined {
  context.found.expandedLength += script.length * PARSING_COST;
  const tree = tryParse(script, dialect);
  return tree && context.walk(tree, context);
}

/** A script for another shell may be in a language that is not ours. */
function tryParse(script: string, dialect?: Dialect): Node | undefined {
  try {
    return dialect ? parsePowerShell(script, dialect) : parseTree(script);
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function withRedirects({ targets }: ExpandedCommand, context: WalkContext, flow: Flow): Flow {
  const last = context.found.entries.at(-1);
  if (last) addRedirectWrites(last.invocation, targets, context.shell.cwd, context);
  return flow;
}

function walkProgram(call: ExpandedCommand, context: WalkContext): Flow {
  const [word = "", ...args] = call.argv;
  const program = programName(word);
  if (isListed("source .", word) && args.length > 0 && !isInert(word, args))
    return run({ ...call, argv: args }, context);
  if (program === "xargs") {
    const { operands, values } = readOptions(args, XARGS_VALUED, 0);
    const [placeholder] = values("-I");
    const argv = placeholder ? operands.map((operand) => operand.replaceAll(placeholder, "{}")) : [...operands, "{}"];
    if (operands.length > 0) return walkForEachFile({ ...call, argv }, context);
  }
  const action = program === "find" ? args.findIndex((arg) => isListed("-exec -execdir -delete", arg)) : -1;
  if (action < 0) return run({ ...call, shadowed: isStandIn(word, context) }, context);
  const end = args.findIndex((arg, at) => at > action && (arg === ";" || arg === "+"));
  const argv = args[action] === "-delete" ? ["rm", "{}"] : args.slice(action + 1, end < 0 ? undefined : end);
  const folder = args[0]?.startsWith("-") ? "." : args[0];
  const found = argv.map((arg) => (arg === "{}" ? `${folder}/{}` : arg));
  const search = run(call, context);
  const each = walkForEachFile({ ...call, argv: found, targets: [] }, context);
  // With `;`, find succeeds whatever the command returns.
  return args[end] === "+"
    ? { kind: "chain", first: search, rest: [{ operator: "&&", flow: each }] }
    : sequence(each, search);
}

/** `{}` stands for the files that the line does not name. */
function walkForEachFile(call: ExpandedCommand, context: WalkContext): Flow {
  context.found.unresolved.add("{}");
  if (++context.found.nodes > MAX_NODES || context.depth > MAX_NESTING) throw new Unreadable();
  const streams = { ...context.streams, input: undefined };
  return walkLaunch(call, { ...context, streams, repeated: true, depth: context.depth + 1 });
}

function run(call: ExpandedCommand, context: WalkContext): Flow {
  const [word = "", ...args] = call.argv;
  const { errors } = context.streams;
  const complaint =
    errors.isRecord && !isProjectPath(word) ? (call.complaint ?? complaintOf(programName(word), args)) : undefined;
  return { kind: "run", index: invoke(call, context), complaint };
}

/** A script that the line wrote itself, under the name of the program, and that only prints. */
function isStandIn(word: string, context: WalkContext): boolean {
  const { files, changesPath } = context.found;
  if (files.size === 0 || isInert(word, [])) return false;
  const isOnPath = (path: string) => (changesPath || path.includes("bin/")) && path.endsWith(`/${word}`);
  const file = writtenFile(word, context) ?? [...files].find(([path]) => isOnPath(path))?.[1];
  if (file?.text === undefined || (!word.includes("/") && !isOnPath(file.file ?? "") && !word.endsWith(".sh")))
    return false;
  const tree = tryParse(file.text.slice(0, MAX_STAND_IN_LENGTH));
  const items = tree?.kind === "list" ? tree.items : [tree];
  return (
    file.text.length <= MAX_STAND_IN_LENGTH &&
    items.every(
      (item) => item?.kind === "command" && onlyPrints(item.text.split(" ")[0] ?? "") && !item.text.includes("$("),
    )
  );
}
