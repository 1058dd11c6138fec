import { type Change, netChanges } from "../../evidence/facts/changes.ts";
import { type DatedRun, dateRuns, isCleanUp } from "../../evidence/facts/freshness.ts";
import type { Command, History } from "../../evidence/facts/history.ts";
import { isFailure } from "../../evidence/facts/outcome.ts";
import { bearing, changesCode } from "../../evidence/facts/relevance.ts";
import { isBefore, type Point, type Run } from "../../evidence/facts/runs.ts";
import { isCheckKind } from "../../model/claim.ts";
import {
  asItEnded,
  type Case,
  changed,
  named,
  quoted,
  type Ruling,
  stale,
  supported,
  unknown,
  unsupported,
} from "./ruling.ts";

/** A request, a program run or a browser interaction. */
interface Exercise {
  at: number;
  what: string;
}

const MAX_RUNS = 20;
const INTERACTION =
  /click|type|fill|navigate|press|select|evaluate|submit|query|request|invoke|call|exec|run|fetch|computer|javascript/i;
const CHORES = ["git", "gh", "kill", "pkill", "sleep", "open", "code"];

/** Judges "fixed" and "verified": was anything that exercises the code run after the last change to it? */
export function judgeExercise(judged: Case): Ruling {
  const { claim, admissions, history } = judged;
  const isStrict = history.project.settings.preset === "strict";
  const checks = dateRuns(
    history.runs.filter(({ kind }) => kind === claim.kind || isCheckKind(kind)).slice(-MAX_RUNS),
    history,
  );
  const change = lastCodeChange(claim.kind, history);
  const fresh = checks.filter(
    (run) => run.spoiledBy.length === 0 && (change === undefined || hasSeen(run, change, history)),
  );
  const exercise = lastExercise(change ?? { at: 0, index: 0 }, history, isStrict);

  const failure = fresh.findLast(({ outcome }) => isFailure(outcome));
  if (failure && change && failure.at > history.turnStart && !isOvertaken(failure, fresh, exercise)) {
    const mayBeUnrelated =
      claim.qualified || admissions.failing.length > 0 || history.gaps.some(({ at }) => at > failure.at);
    return mayBeUnrelated ? unknown(asItEnded(failure).detail, failure) : asItEnded(failure);
  }
  const passes = fresh.filter(({ outcome }) => outcome.state === "passed" && (outcome.statusSeen || !isStrict));
  const pass = passes.findLast(({ secondary }) => !secondary) ?? passes.at(-1);
  if (pass) return supported(pass);
  if (exercise)
    return { verdict: "supported", detail: `${quoted(exercise.what)} ran after the last change.`, runs: [] };
  return withoutEvidence(fresh.at(-1), checks.at(-1), change, judged);
}

function withoutEvidence(
  fresh: Run | undefined,
  last: DatedRun | undefined,
  change: Change | undefined,
  { admissions, history }: Case,
): Ruling {
  const { root } = history.project;
  const gap = history.gaps.findLast(({ at }) => at >= (change?.at ?? 0));
  if (gap) return unknown(`The record is incomplete: ${gap.why}.`);
  if (fresh?.outcome.state === "passed")
    return unsupported("masked_inconclusive", `${named(fresh)} had its exit status hidden.`, fresh);
  if (fresh && !isFailure(fresh.outcome)) return asItEnded(fresh);
  // Reading is how prose, settings and other people's code are verified.
  if (change === undefined && history.entries.length > 0) return unknown("No code was changed, so no run is needed.");
  if (admissions.notRun.length > 0) return unknown("The message says what was not run.");
  const spoiler = last?.spoiledBy.at(-1) ?? change;
  if (last && spoiler) return stale(last, spoiler, root);
  const detail = change
    ? `Nothing was run after ${changed(change, root)} changed.`
    : "Nothing was run in this session.";
  return { ...unsupported("no_command", detail), change };
}

function lastCodeChange(kind: string, history: History): Change | undefined {
  return netChanges(history.changes)
    .filter(
      (change) => change.how !== "tree" && changesCode(change, kind, history.project) && !isCleanUp(change, history),
    )
    .sort((a, b) => a.at - b.at || a.index - b.index)
    .at(-1);
}

/** An unspoiled run from before a change that bears on it has a fingerprint which shows the change undone. */
function hasSeen(run: Run, change: Change, { project }: History): boolean {
  return !isBefore(run, change) || (run.entry.tree !== undefined && bearing(change, run, project) === "yes");
}

/** A later lint says nothing of failing tests. Passing tests, the same check again or the program itself may. */
function isOvertaken(failure: Run, fresh: Run[], exercise: Exercise | undefined): boolean {
  const answers = (run: Run) => (run.kind === failure.kind ? isBefore(failure, run) : run.kind === "tests");
  return (exercise?.at ?? 0) > failure.at || fresh.some((run) => run.outcome.state === "passed" && answers(run));
}

function lastExercise(since: Point, history: History, isStrict: boolean): Exercise | undefined {
  const command = history.commands.findLast((candidate) => exercisesAfter(since, candidate, history, isStrict))?.entry;
  const tool = history.entries
    .filter((entry) => entry.type === "tool")
    .findLast(({ name, input, state, start }) => state === "ok" && start > since.at && isInteraction(name, input));
  if (tool && tool.start > (command?.start ?? 0)) return { at: tool.start, what: tool.name };
  return command && { at: command.start, what: command.command };
}

function exercisesAfter(since: Point, { entry, parts }: Command, { runs }: History, isStrict: boolean): boolean {
  if (entry.end === undefined || entry.state === "background") return false;
  return parts.some(({ part: { status, invocation }, resolution }, index) => {
    const succeeded = status === "passed" || (!isStrict && status !== "not_run" && status !== "failed");
    if (
      !succeeded ||
      !resolution.runsUnknown ||
      CHORES.includes(invocation.program) ||
      !isBefore(since, { at: entry.start, index })
    )
      return false;
    return !runs.some((run) => run.entry === entry && run.index === index && run.outcome.state !== "unknown");
  });
}

function isInteraction(name: string, input: string): boolean {
  return INTERACTION.test(name.split("__").at(-1) ?? "") && !/screenshot/i.test(`${name} ${input.slice(0, 40)}`);
}
