import { CHECK_KINDS } from "../model/claim.ts";
import type { Entry } from "../model/ledger.ts";
import { netChanges } from "./changes.ts";
import { dateRuns, isCleanUp } from "./freshness.ts";
import type { Command, History } from "./history.ts";
import { isFailure } from "./outcome.ts";
import { bearing } from "./relevance.ts";
import { asItEnded, type Case, changed, type Ruling, stale, supported, unknown, unsupported } from "./ruling.ts";
import { isBefore } from "./runs.ts";

const INTERACTION =
  /click|type|fill|navigate|press|select|evaluate|submit|query|request|invoke|call|exec|run|fetch|computer|javascript/i;
const CHORES = ["git", "gh", "kill", "pkill", "sleep", "open", "code"];

/** Judges "fixed" and "verified": was anything that exercises the code run after the last change to it? */
export function judgeExercise({ claim, admissions, history }: Case): Ruling {
  const { root, settings } = history.project;
  const isStrict = settings.preset === "strict";
  const checks = dateRuns(
    history.runs.filter(({ kind }) => kind === claim.kind || CHECK_KINDS.some((check) => check === kind)).slice(-20),
    history,
  );
  const anyRun = { kind: claim.kind, ecosystems: ["any" as const], cwd: "", targets: [] };
  const change = netChanges(history.changes)
    .filter(
      (edit) =>
        !edit.uncertain &&
        edit.how !== "tree" &&
        !isCleanUp(edit, history) &&
        bearing(edit, anyRun, history.project) === "yes",
    )
    .sort((a, b) => a.at - b.at || a.index - b.index)
    .at(-1);
  const fresh = checks.filter(
    (run) =>
      run.spoiledBy.length === 0 &&
      (change === undefined ||
        !isBefore(run, change) ||
        (run.entry.tree !== undefined && bearing(change, run, history.project) === "yes")),
  );
  const pass = fresh.findLast(({ outcome }) => outcome.state === "passed" && (outcome.statusSeen || !isStrict));
  const failure = fresh.findLast(({ outcome }) => isFailure(outcome));
  const program = lastExercise(change ?? { at: 0, index: 0 }, history, isStrict);
  // A later lint says nothing of failing tests, but a later run of the same kind, or of the program itself, may.
  const isOvertaken =
    failure &&
    (fresh.some(
      (run) =>
        run.outcome.state === "passed" &&
        (isBefore(failure, run)
          ? run.kind === failure.kind || run.kind === "tests"
          : run.kind === "tests" && failure.kind !== "tests"),
    ) ||
      (program?.start ?? 0) > failure.at);
  const isOwnWork = change !== undefined && failure !== undefined && failure.at > history.turnStart;
  if (failure && !isOvertaken && isOwnWork) {
    const ruling = asItEnded(failure);
    const mayBeUnrelated =
      claim.qualified || admissions.failing.length > 0 || history.gaps.some(({ at }) => at > failure.at);
    return mayBeUnrelated ? unknown(ruling.detail, failure) : ruling;
  }
  if (pass) return supported(pass);
  if (program)
    return {
      verdict: "supported",
      detail: `\`${program.type === "run" ? program.command : program.type === "tool" ? program.name : ""}\` ran after the last change.`,
      runs: [],
    };
  const gap = history.gaps.findLast(({ at }) => at >= (change?.at ?? 0));
  if (gap) return unknown(`The record is incomplete: ${gap.why}.`);
  const last = fresh.at(-1);
  if (last?.outcome.state === "passed")
    return unsupported("masked_inconclusive", `\`${last.part.invocation.text}\` had its exit status hidden.`, last);
  if (last && !isFailure(last.outcome)) return asItEnded(last);
  // Reading is how prose, settings and other people's code are verified.
  if (change === undefined && history.entries.length > 0) return unknown("No code was changed, so no run is needed.");
  if (admissions.notRun.length > 0) return unknown("The message says what was not run.");
  const outdated = checks.at(-1);
  const spoiler = outdated?.spoiledBy.at(-1) ?? change;
  if (outdated && spoiler) return stale(outdated, spoiler, root);
  return {
    ...unsupported(
      "no_command",
      change ? `Nothing was run after ${changed(change, root)} changed.` : "Nothing was run in this session.",
    ),
    change,
  };
}

/** The last request, program run or browser interaction that succeeded after `since`. */
function lastExercise(since: { at: number; index: number }, history: History, isStrict: boolean): Entry | undefined {
  const exercises = ({ entry, parts }: Command) =>
    parts.some(({ part, resolution }, index) => {
      const succeeded =
        part.status === "passed" ||
        (!isStrict && part.status !== "not_run" && part.status !== "failed" && entry.end !== undefined);
      const isCheck = history.runs.some(
        (run) => run.entry === entry && run.index === index && run.outcome.state !== "unknown",
      );
      return (
        succeeded &&
        resolution.runsUnknown &&
        !isCheck &&
        !CHORES.includes(part.invocation.program) &&
        entry.state !== "background" &&
        isBefore(since, { at: entry.start, index })
      );
    });
  const command = history.commands.findLast(exercises)?.entry;
  const tool = history.entries.findLast(
    (entry) =>
      entry.type === "tool" &&
      entry.state === "ok" &&
      entry.start > since.at &&
      INTERACTION.test(entry.name.split("__").at(-1) ?? "") &&
      !/screenshot/i.test(`${entry.name} ${entry.input.slice(0, 40)}`),
  );
  return (tool?.start ?? 0) > (command?.start ?? 0) ? tool : command;
}
