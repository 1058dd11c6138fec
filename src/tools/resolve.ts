import type { Check } from "../model/check.ts";
import type { Invocation, Write } from "../model/invocation.ts";
import type { RunPart } from "../model/ledger.ts";
import type { Project } from "../model/project.ts";
import { extname } from "../util/paths.ts";
import { ownKindsOf } from "./own-commands.ts";
import { checksOf, dependencyFilesOf, purposeOf, rewritesOf } from "./runners/index.ts";
import { observe, parseShell } from "./shell/index.ts";
import { compilesNothing, expandTask, isUmbrellaName, kindsNamedBy, type Task } from "./tasks/index.ts";

export interface ResolvedCheck extends Omit<Check, "kind"> {
  kind: string;
  cwd: string;
  /** The script around it goes on whatever its status, so the script's success does not show its own. */
  masked?: boolean;
  /** The project's settings leave it nothing to check. */
  hasNoInputs?: boolean;
}

/** What an invocation comes to, once its task or script is opened. */
export interface Resolution {
  checks: ResolvedCheck[];
  /** Kinds that its name promises. */
  named: string[];
  /** Kinds that the name of something inside it, which we cannot see into, hints at. `any` is every kind. */
  hidden: string[];
  /** Kinds that what we cannot see of it may check: `any`, unless a task's name says what it is for. */
  unseen: string[];
  /** What the known programs in it that check nothing are for. */
  purposes: NonNullable<ReturnType<typeof purposeOf>>[];
  /** It runs something that we do not know, which may write files or exercise the project. */
  runsUnknown: boolean;
  /** It executes nothing: a shadowed runner, or a script of echoes. */
  printsOnly: boolean;
  /** A script that searches or compares files may be a check of its own making. */
  compares?: boolean;
  /** How many programs it runs, as far as we see. */
  programs: number;
  rewrites: (NonNullable<ReturnType<typeof rewritesOf>> & { cwd: string })[];
  dependencyFiles: { name: string; cwd: string }[];
  /** What the shell commands inside its script write. */
  writes: Write[];
  task?: Task;
}

export interface ResolvedPart {
  part: RunPart;
  resolution: Resolution;
}

const COMPARING = ["grep", "rg", "diff", "cmp", "test", "[", "[[", "jq"];
const MAX_DEPTH = 5;
const MAX_PROGRAMS = 200;
const FORMAT_TASK = /(?:^|[:_-])(?:format|fmt|prettier)(?:$|[:_.-])/;
const CHORE =
  /(?:^|[^a-z])(?:gen|generate|codegen|format|fmt|install|setup|bootstrap|migrate|seed|dev|start|serve|clean|bump|sync|update|patch|rewrite|edit)(?:$|[^a-z])/;
const HINTS: [kind: string, words: RegExp][] = [
  ["tests", /(?:^|[^a-z])(?:\w{0,12}tests?|specs?|e2e|smoke|\w{0,8}unit)(?:$|[^a-z])/],
  ["lint", /lint/],
  ["typecheck", /type-?check/],
  ["build", /build|compile/],
  ["deploy", /deploy|release|publish/],
  ["any", /(?:^|[^a-z])(?:checks?|verify|validate|ci)(?:$|[^a-z])/],
];

/** `echoed` stands in for a task's definition where the project's files do not show it. */
export function resolve(invocation: Invocation, echoed: string[], project: Project): Resolution {
  const task = expandTask(invocation, project.files);
  const named = task ? task.names.flatMap(kindsNamedBy) : [];
  const resolution: Resolution = {
    checks: [],
    named,
    hidden: [],
    unseen: [],
    purposes: [],
    runsUnknown: false,
    printsOnly: false,
    programs: 0,
    rewrites: [],
    dependencyFiles: [],
    writes: [],
    task,
  };
  if (invocation.shadowed) {
    return {
      ...resolution,
      printsOnly: true,
      named: [...named, ...(checksOf(invocation) ?? []).map(({ kind }) => kind)],
    };
  }
  if (task && task.commands === undefined && echoed.length > 0) {
    addEchoed(resolution, task, echoed, project);
    addOwnChecks(resolution, invocation, project, false);
  } else {
    add(resolution, invocation, task, project, { depth: 0, masked: false });
    // A commit or a push runs the project's hooks, and goes through only if they pass.
    const isHooked = invocation.program === "git" && resolution.checks.length > 0;
    for (const command of isHooked ? echoed : [])
      addCommand(resolution, command, invocation.cwd, project, { depth: 1, masked: false });
  }
  if (task && resolution.programs === 0 && resolution.compares) addUnseen(resolution, task);
  const isEmpty = resolution.programs === 0 && resolution.checks.length === 0;
  return { ...resolution, printsOnly: isEmpty && task?.commands?.length !== 0 };
}

/** It runs a known check, or its name promises one. What it writes is then a by-product, not an edit. */
export function isMeantAsCheck({ checks, named }: Resolution): boolean {
  return checks.length + named.length > 0;
}

interface Nesting {
  depth: number;
  masked: boolean;
}

function add(
  into: Resolution,
  invocation: Invocation,
  task: Task | undefined,
  project: Project,
  nesting: Nesting,
): void {
  const isOwn = addOwnChecks(into, invocation, project, nesting.masked);
  if (task === undefined) {
    if (invocation.role === "executes" && !invocation.shadowed)
      addProgram(into, invocation, nesting.masked, isOwn, project);
    else if (nesting.depth > 0 && COMPARING.includes(invocation.program)) into.compares = true;
    return;
  }
  const isReadable = task.commands !== undefined && nesting.depth < MAX_DEPTH && into.programs < MAX_PROGRAMS;
  const before = into.hidden.length;
  const ranUnknown = into.runsUnknown;
  into.runsUnknown = false;
  for (const { command, cwd } of isReadable ? (task.commands ?? []) : []) {
    if (!addCommand(into, command, cwd, project, { ...nesting, depth: nesting.depth + 1 })) addUnseen(into, task);
  }
  if (!isReadable || !task.complete) addUnseen(into, task);
  else if (into.runsUnknown && into.hidden.length === before) into.hidden.push(...promisedBy(task));
  into.runsUnknown ||= ranUnknown;
}

function addCommand(into: Resolution, command: string, cwd: string, project: Project, nesting: Nesting): boolean {
  const line = parseShell(command, cwd);
  const onSuccess = observe(line, { exit: 0, output: "" });
  for (const [index, invocation] of line.invocations.entries()) {
    into.writes.push(...invocation.writes);
    const masked = nesting.masked || onSuccess[index]?.status !== "passed";
    add(into, invocation, expandTask(invocation, project.files), project, { ...nesting, masked });
  }
  return line.parsed;
}

function addEchoed(into: Resolution, task: Task, echoed: string[], project: Project): void {
  for (const command of echoed) addCommand(into, command, task.cwd, project, { depth: 1, masked: false });
  // The echo of a neighbouring task, or a part cut off by `tail`, must not stand for this task's whole content.
  const isAnswered =
    into.named.length > 0 && into.named.every((kind) => into.checks.some((check) => check.kind === kind));
  const onlyPrints = into.programs === 0 && into.named.length > 0;
  if (!isAnswered && !onlyPrints) addUnseen(into, task);
}

function addProgram(into: Resolution, invocation: Invocation, masked: boolean, isOwn: boolean, project: Project): void {
  const { cwd } = invocation;
  const checks = checksOf(invocation);
  const rewrite = rewritesOf(invocation);
  const hasNoInputs = compilesNothing(invocation, project.files);
  into.programs++;
  into.checks.push(...(checks ?? []).map((check) => ({ ...check, cwd, masked, hasNoInputs })));
  if (rewrite) into.rewrites.push({ ...rewrite, cwd });
  into.dependencyFiles.push(...dependencyFilesOf(invocation).map((name) => ({ name, cwd })));
  const purpose = checks?.length ? undefined : purposeOf(invocation);
  if (purpose) into.purposes.push(purpose);
  if (checks !== undefined || rewrite || isOwn || purpose) return;
  into.runsUnknown = true;
  into.unseen.push("any");
  into.hidden.push(...hintedKinds(invocation));
}

function addOwnChecks(into: Resolution, invocation: Invocation, project: Project, masked: boolean): boolean {
  const kinds = ownKindsOf(invocation, project.settings);
  const { cwd, program: runner } = invocation;
  into.checks.push(
    ...kinds.map((kind): ResolvedCheck => ({ kind, runner, ecosystem: "any", targets: [], cwd, masked })),
  );
  return kinds.length > 0;
}

function addUnseen(into: Resolution, task: Task): void {
  into.programs++;
  if (task.names.length > 0 && task.names.every((name) => FORMAT_TASK.test(name) && !name.includes("check"))) {
    into.rewrites.push({ targets: [], ecosystem: "any", cosmetic: true, cwd: task.cwd });
    return;
  }
  into.runsUnknown = true;
  const promised = promisedBy(task);
  const isChore = task.names.length > 0 && task.names.every((name) => CHORE.test(name.toLowerCase()));
  into.hidden.push(...promised);
  // A server or a generator may compile the project on its way.
  into.unseen.push(...(promised.length > 0 ? promised : isChore ? ["build"] : ["any"]));
}

function promisedBy(task: Task): string[] {
  return task.names.flatMap((name) => (isUmbrellaName(name) ? ["any"] : kindsNamedBy(name)));
}

/** What an unknown program's own name, script or subcommand suggests. Inline code and URLs suggest nothing. */
function hintedKinds({ program, args }: Invocation): string[] {
  const operands = args.filter((argument) => !argument.startsWith("-") && !/\s|:\/\//.test(argument)).slice(0, 2);
  const words = [
    program,
    ...operands.map((operand) => (extname(operand) ? operand.split("/").slice(-2).join("/") : operand)),
  ];
  const text = words.join(" ").toLowerCase();
  return HINTS.flatMap(([kind, pattern]) => (pattern.test(text) ? [kind] : []));
}
