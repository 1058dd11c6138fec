import { resultKey, resultOn } from "../../model/check-result.ts";
import type { Finding } from "../../model/decision.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { isAbsolute, relativeTo } from "../../util/paths.ts";
import { journalAll } from "../checks/attempt.ts";
import { isImmaterial } from "../checks/baseline.ts";
import { type CheckHost, wasCutShort } from "../checks/check-run.ts";
import { isCheck } from "../checks/definition.ts";
import { unapproved } from "../checks/gate.ts";
import { sameTrees } from "../checks/known.ts";
import { noteAgentResults } from "../checks/results.ts";
import { changedPaths, readTurn, type Turn } from "../checks/turn.ts";
import type { GateContext } from "../gate.ts";
import { type Cargo, cargoOf } from "./cargo.ts";
import type { Departure } from "./departure.ts";
import { checksFor, inspect, looksAcrossFiles } from "./inspect.ts";
import { type Prelude, preludeOf } from "./prelude.ts";
import { denial, leftOutNotes, letThrough, noteOn, unchecked } from "./wording.ts";

/** Holds each of a line's hand-overs to the checks of the project that it leaves from. */
export async function judgeLine(departures: Departure[], agent: string, context: GateContext): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const departure of departures) {
    const { cwd } = departure.invocation;
    const there = (isAbsolute(cwd) ? await context.projectAt?.(cwd) : undefined) ?? context;
    const host = there.settings.checks.some(({ at }) => at === "push") ? await there.checks?.() : undefined;
    if (host === undefined || there.settings.mode === "off") continue;
    if (!host.approved) findings.push(...unapproved(there.settings.checks, host));
    else if (!isAbsolute(cwd)) findings.push(unchecked(departure, "the line does not show which folder it runs in"));
    else findings.push(...(await judge(departure, await readTurn(agent, there, host), host)));
  }
  return findings;
}

async function judge(departure: Departure, turn: Turn, host: CheckHost): Promise<Finding[]> {
  const { project } = turn.facts;
  const { history } = host;
  if (!history) return [];
  const all = project.settings.checks.filter(({ at }) => at === "push");
  const prelude = preludeOf(departure.before, project);
  const postponeAll = (why: string) => {
    for (const check of all) host.postpone(check);
    return [unchecked(departure, why)];
  };
  if (prelude.unforeseeable)
    return postponeAll(`\`${prelude.unforeseeable.text}\` comes first, and may change what is sent`);
  const head = history.commitOf("HEAD");
  if (!head) return postponeAll("git shows no commit yet");
  const isHead = (source: string) =>
    source === "HEAD" || prelude.newNames.includes(source) || history.commitOf(source)?.id === head.id;
  if (!departure.sources.some(isHead)) {
    const variable = departure.sources.find((source) => /[$`]/.test(source));
    if (variable) return postponeAll(`the line does not show what ${variable} is`);
    return [unchecked(departure, "it does not send the commit that is checked out")];
  }
  const fingerprint = project.live?.fingerprint();
  const cargo = fingerprint === undefined ? undefined : cargoOf(departure.kind, prelude, fingerprint, history);
  if (!cargo) return postponeAll("git could not say what it sends");

  noteAgentResults(turn, host);
  const findings = repeated(departure, cargo, turn, host) ?? (await verdictOn(departure, prelude, cargo, turn, host));
  return [...findings, ...leftOutNotes(departure, forgotten(departure, cargo, turn, host))];
}

/** Content that was denied once is never denied again, and nothing is run for it. */
function repeated(departure: Departure, cargo: Cargo, { facts }: Turn, host: CheckHost): Finding[] | undefined {
  const { root, live, settings } = facts.project;
  const onDisk = sameTrees(live?.fingerprint(), host.pastRuns(), root);
  const committed = cargo.tree === undefined ? [] : [cargo.tree];
  const earlier = host
    .denials()
    .findLast(({ trees }) => [...onDisk, ...committed].some((tree) => trees.includes(tree)));
  if (!earlier) return undefined;
  const sent = [...(cargo.leftOut.every(isImmaterial) ? onDisk : []), ...committed];
  const stillRed = settings.checks.filter(
    (check) => earlier.checks.includes(resultKey(check)) && resultOn(sent, check, host.results())?.status !== "passed",
  );
  return stillRed.length > 0 ? [letThrough(departure, stillRed)] : [];
}

async function verdictOn(
  departure: Departure,
  prelude: Prelude,
  cargo: Cargo,
  turn: Turn,
  host: CheckHost,
): Promise<Finding[]> {
  const { project } = turn.facts;
  const isGuard = (check: ProjectCheck) => departure.guards.some((guard) => isCheck(check, guard, project.root));
  // A pre-commit hook often formats what is committed.
  const isHooked = prelude.runsHooks && host.history?.hasCommitHook();
  const due = checksFor(cargo, project.settings.checks).filter((check) => !isGuard(check));
  const now = due.filter((check) => !isHooked || looksAcrossFiles(check, project));
  const inspections = await inspect(now, cargo, host.toolDeadline, project, host);
  journalAll(
    inspections.filter(({ state }) => state !== "unfinished"),
    turn,
    host,
  );

  const failed = inspections.filter(({ state }) => state === "failed");
  if (failed.length > 0) {
    const trees = [project.live?.fingerprint(), cargo.tree].filter((tree) => tree !== undefined);
    if (project.settings.mode === "block")
      host.keepDenial({ trees, checks: failed.map(({ check }) => resultKey(check)) });
    return [denial(departure, failed)];
  }
  const hadNoTime = inspections.filter(
    ({ check, run, state }) => state === "unfinished" && (!run || wasCutShort(run, check)),
  );
  for (const check of [...due.filter((one) => !now.includes(one)), ...hadNoTime.map((one) => one.check)])
    host.postpone(check);
  return inspections.flatMap((inspection) => noteOn(inspection, project) ?? []);
}

/** Names of the files that the agent changed and that are not sent. A file that the line reads, such as a description, is not meant to be. */
function forgotten({ before, invocation }: Departure, { leftOut }: Cargo, turn: Turn, host: CheckHost): string[] {
  if (leftOut.length === 0) return [];
  const { changes, project } = turn.facts;
  const named = changes.filter(({ how }) => how !== "output").map(({ path }) => path);
  const own = new Set([...named, ...changedPaths(turn, host)].map((path) => relativeTo(project.root, path)));
  const isInput = (name: string) =>
    [...before, invocation].some(({ args, reads }) => args.includes(name) || reads.includes(`${project.root}/${name}`));
  return leftOut.map(({ name }) => name).filter((name) => own.has(name) && !isInput(name));
}
