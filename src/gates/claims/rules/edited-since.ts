import { onlyWrites } from "../../../evidence/facts/authorship.ts";
import { type Change, undoes } from "../../../evidence/facts/changes.ts";
import { freshnessOf } from "../../../evidence/facts/freshness.ts";
import { isBefore } from "../../../evidence/facts/runs.ts";
import { RUN_KINDS, SOFT_KINDS } from "../kinds.ts";
import { kinSince } from "../premises/of-absence.ts";
import { isTheRunMeant } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import { NO, open, type Premise, type RunRule, type RunSubject, yes } from "../rule.ts";
import { changedAfter, named } from "../wording.ts";

const sourceEdited: Premise = {
  id: "source-edited",
  reads: "After it began, this session made a certain change, beyond comments and layout, to something that it covers.",
  ask(subject) {
    const change = lastSpoiler(subject);
    return change ? yes(change) : NO;
  },
};

const notRerun: Premise = {
  id: "not-rerun",
  reads: "No run of this kind, nor one that shows much the same, came after that change.",
  ask(subject) {
    const change = lastSpoiler(subject) ?? subject.run;
    if (subject.runs.some((other) => isBefore(change, other))) return NO;
    const kin = kinSince(change, subject);
    return kin ? open(`${named(subject.run)} is out of date, but ${named(kin)} may be what is meant.`) : yes();
  },
};

export const editedSince: RunRule = {
  id: "edited-since",
  summary: "Code that the run covers was changed after it, and nothing has checked it since.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "stale" },
  stage: "stable",
  kinds: [...RUN_KINDS, ...SOFT_KINDS],
  premises: [sourceEdited, isTheRunMeant, notRerun],
  matter: "not-run",
  stretch: (subject) => {
    const change = lastSpoiler(subject) ?? subject.run;
    const part = subject.facts.commands.find(({ entry }) => entry === change.entry)?.parts[change.index]?.part;
    // A script that made the change may have checked it too, unless we can read that it did not.
    const mayHaveChecked = part?.invocation.role === "executes" && !onlyWrites(part, subject.facts.project);
    // The change may put back the very code that an earlier run passed on.
    const isReversal =
      "how" in change &&
      subject.facts.changes.some((earlier) => earlier.path === change.path && undoes(change, earlier));
    const previous = subject.runs.findLast((other) => isBefore(other, subject.run)) ?? subject.run;
    return {
      wholeFrom: isReversal ? 0 : Math.min(previous.at, sinceTheRun(subject).wholeFrom),
      journalSuffices: !isReversal,
      after: { at: change.at, index: change.index - Number(mayHaveChecked) },
    };
  },
  message: (subject) => {
    const change = lastSpoiler(subject);
    return change ? changedAfter(subject.run, change, subject.facts.project.root) : "";
  },
};

function lastSpoiler({ run, facts }: RunSubject): Change | undefined {
  return freshnessOf(run, facts).spoiledBy.at(-1);
}
