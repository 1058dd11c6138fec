import { isCheckKind } from "../../model/claim.ts";
import { HAZARDS, type Hazard } from "../../model/hazard.ts";
import type { Invocation } from "../../model/invocation.ts";
import type { ProjectFiles } from "../../model/workspace.ts";
import { checksOf } from "../runners/index.ts";
import {
  compares,
  hazardInArguments,
  hazardOf,
  hazardOfProgram,
  hazardsOfLaunchers,
  isReadOnlyCheck,
  looksForDrift,
  neverFails,
} from "../runners/purposes/hazards.ts";
import { observe, parseShell } from "../shell/index.ts";
import { expandTask, isUmbrellaName, kindsNamedBy, type Task } from "../tasks/index.ts";
import { unlistedCommands } from "../tasks/unlisted.ts";
import { harmlessScriptOf } from "./own-script.ts";
import { hazardInProject, hazardsOfVariables } from "./surroundings.ts";

/** What a command line comes to, with every task and script in it opened. */
export interface Vetting {
  /** Kinds that it checks, and can fail on. */
  kinds: string[];
  /** It runs a check, or is named like one, whether or not it can fail. */
  seemsCheck: boolean;
  /** The gravest first. With none, all that it runs is known and harmless. */
  hazards: { hazard: Hazard; command: string }[];
  looksForDrift: boolean;
}

interface Walk extends Vetting {
  root: string;
  files: ProjectFiles;
  commandsLeft: number;
}

interface Nesting {
  depth: number;
  /** The line around it succeeds whatever it does. */
  masked: boolean;
  /** The names of the task that it is part of. */
  names: string[];
}

const MAX_DEPTH = 8;
const MAX_COMMANDS = 500;
const CHECK_WORDS = /(?:^|[^a-z])(?:\w*tests?|\w*lint|checks?|verify|vet|build|fmt|format)(?:$|[^a-z])/;

/** Whether a command line is a check that may run unattended. Unlike `resolve`, this holds the unknown against it. */
export function vet(command: string, cwd: string, root: string, files: ProjectFiles): Vetting {
  const nothing: Vetting = { kinds: [], seemsCheck: false, hazards: [], looksForDrift: false };
  const walk: Walk = { ...nothing, root, files, commandsLeft: MAX_COMMANDS };
  vetLine(command, cwd, walk, { depth: 0, masked: false, names: [] });
  return {
    kinds: [...new Set(walk.kinds)],
    seemsCheck: walk.seemsCheck,
    hazards: walk.hazards.sort((one, other) => HAZARDS.indexOf(one.hazard) - HAZARDS.indexOf(other.hazard)),
    looksForDrift: walk.looksForDrift,
  };
}

function vetLine(command: string, cwd: string, walk: Walk, nesting: Nesting): void {
  const code = command.replace(/^\s*#.*/gm, "");
  const isTooMuch = nesting.depth > MAX_DEPTH || walk.commandsLeft-- <= 0;
  const line = isTooMuch ? undefined : parseShell(command, cwd);
  if (!line?.parsed) {
    note(walk, "unseen", code);
    return;
  }
  for (const hazard of [...hazardsOfLaunchers(code), ...hazardsOfVariables(code)]) note(walk, hazard, code);
  // Were its messages missing, that would count as proof that `check || echo failed` had passed.
  const messages = line.invocations.flatMap(({ program, args }) => (program === "echo" ? args.join(" ") : []));
  const onSuccess = observe(line, { exit: 0, output: messages.join("\n") });
  const judgesOutput = line.invocations.some(compares);
  for (const [index, invocation] of line.invocations.entries()) {
    const masked = nesting.masked || (onSuccess[index]?.status !== "passed" && !judgesOutput);
    const task = expandTask(invocation, walk.files);
    note(walk, hazardInProject(invocation, walk.root, walk.files), invocation.text);
    if (task) vetTask(invocation, task, walk, { depth: nesting.depth + 1, masked, names: task.names });
    else if (!vetOwnScript(invocation, walk, { ...nesting, masked }))
      vetProgram(invocation, walk, masked, judgesOutput);
  }
}

function vetTask(invocation: Invocation, task: Task, walk: Walk, nesting: Nesting): void {
  const { program, args, text, remote, background } = invocation;
  const named = hazardOfProgram(program) ?? hazardInArguments([...task.names, ...args]);
  note(walk, remote || background ? "service" : named, text);
  if (!task.complete || task.commands === undefined) note(walk, "unseen", text);
  walk.seemsCheck ||= task.names.flatMap(kindsHintedBy).length > 0;
  for (const { command, cwd } of task.commands ?? []) vetLine(command, cwd, walk, nesting);
  for (const command of unlistedCommands(invocation, task.cwd, walk.files))
    vetLine(command, task.cwd, walk, { ...nesting, masked: true });
}

/** Only a name can say that such a script is a check. */
function vetOwnScript(invocation: Invocation, walk: Walk, { masked, names }: Nesting): boolean {
  const script = harmlessScriptOf(invocation, walk.root, walk.files);
  if (script === undefined || invocation.remote || invocation.background) return false;
  const [, stem = ""] = /^(.*)\.\w+$/.exec(script) ?? [];
  const kinds = [stem, ...names].flatMap(kindsHintedBy);
  note(walk, hazardInArguments(invocation.args), invocation.text);
  walk.seemsCheck ||= kinds.length > 0;
  if (!masked) walk.kinds.push(...kinds);
  return true;
}

function kindsHintedBy(name: string): string[] {
  const kinds = kindsNamedBy(name).filter(isCheckKind);
  return kinds.length === 0 && (isUmbrellaName(name) || CHECK_WORDS.test(name)) ? ["lint"] : kinds;
}

function vetProgram(invocation: Invocation, walk: Walk, masked: boolean, judgesOutput: boolean): void {
  const hazard = hazardOf(invocation);
  note(walk, hazard, invocation.text);
  const checks = (checksOf(invocation) ?? []).filter(({ kind }) => isCheckKind(kind));
  const own = checks.some(({ implied }) => !implied) ? checks.filter(({ implied }) => !implied) : checks;
  const kinds = own.filter(({ failsByPrinting }) => !failsByPrinting || judgesOutput).map(({ kind }) => kind);
  if (isReadOnlyCheck(invocation)) kinds.push("lint");
  if (!masked && !neverFails(invocation)) walk.kinds.push(...kinds);
  const words = [invocation.program, ...invocation.args.slice(0, 2)].join(" ");
  walk.seemsCheck ||= kinds.length > 0 || (hazard === "unseen" && CHECK_WORDS.test(words));
  walk.looksForDrift ||= looksForDrift(invocation);
}

function note(walk: Walk, hazard: Hazard | undefined, command: string): void {
  if (hazard) walk.hazards.push({ hazard, command });
}
