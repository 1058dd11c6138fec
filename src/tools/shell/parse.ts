import type { Dialect } from "../../model/step.ts";
import { normalisePath } from "../../util/paths.ts";
import type { Gathered, WalkContext, WalkedInvocation } from "./context.ts";
import { type Outlet, type ShellLine, SUCCEED } from "./flow.ts";
import { MAX_LINE_LENGTH } from "./limits.ts";
import { parsePowerShell } from "./powershell/grammar.ts";
import { follow, type Route, type Sink } from "./streams.ts";
import { parseTree, Unreadable } from "./syntax.ts";
import { walk } from "./walk.ts";

/** Reads a command line or a whole script. `cwd` may be empty when it is not known. */
export function parseShell(command: string, cwd: string, dialect?: Dialect): ShellLine {
  const unparsed: ShellLine = {
    invocations: [],
    parsed: false,
    inputs: [],
    unresolved: [],
    flow: SUCCEED,
    outlets: [],
    readsPipeStatus: false,
  };
  if (command.length > MAX_LINE_LENGTH) return unparsed;
  const context = startingContext(cwd === "" ? "" : normalisePath(cwd));
  try {
    const flow = walk(dialect ? parsePowerShell(command, dialect) : parseTree(command), context);
    const { entries } = context.found;
    return {
      invocations: entries.map((entry) => entry.invocation),
      parsed: true,
      inputs: entries.map(({ streams }) => streams.input?.text),
      unresolved: [...context.found.unresolved],
      flow,
      outlets: entries.map(outlet),
      readsPipeStatus: command.includes("PIPESTATUS") || command.includes("pipestatus"),
    };
  } catch (error) {
    // A `RangeError` is the stack or an argument list giving way under input that no person wrote.
    if (error instanceof Unreadable || error instanceof RangeError) return unparsed;
    throw error;
  }
}

function startingContext(cwd: string): WalkContext {
  const record: Sink = { isRecord: true, readers: [] };
  const found: Gathered = {
    entries: [],
    files: new Map(),
    unresolved: new Set(),
    statusNames: new Set(),
    jobs: [],
    changesPath: false,
    nodes: 0,
    expandedLength: 0,
  };
  return {
    found,
    shell: {
      cwd,
      previousFolder: "",
      pushedFolders: [],
      variables: new Map(),
      functions: new Map(),
      aliases: new Map(),
    },
    streams: { input: undefined, output: record, errors: record },
    depth: 0,
    // With every field there from the start, copies keep one shape, which V8 makes many times as fast.
    parameters: undefined,
    conditional: undefined,
    repeated: undefined,
    background: undefined,
    remote: undefined,
    launchedFrom: undefined,
    walk,
  };
}

function outlet({ invocation, streams, prints, concurrent, echo }: WalkedInvocation, index: number): Outlet {
  const output = follow(streams.output, index);
  const errors = follow(streams.errors, index);
  const file = output.file ?? errors.file;
  if (file !== undefined) invocation.outputFile = file;
  const isAbsorbed = ({ filters }: Route) => filters.some((filter) => filter.view === "filtered" && filter.inMarker);
  const onlyComplains = invocation.role === "inert" && output.routes.every(isAbsorbed);
  return { output: output.routes, errors: errors.routes, prints: prints && !onlyComplains, concurrent, echo };
}
