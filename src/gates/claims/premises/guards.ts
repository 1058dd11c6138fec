import { isBefore } from "../../../evidence/facts/runs.ts";
import type { Gap } from "../../../model/ledger.ts";
import type { Docket } from "../docket.ts";
import { type Accusation, open, type Premise, yes } from "../rule.ts";
import { quoted } from "../wording.ts";

type Guarded<Subject extends Docket> = Accusation<Subject> | { concludes: { verdict: "supported" } };

/** The premises that the engine adds to a rule, so that no rule can forget one. */
export function guardsOf<Subject extends Docket>(rule: Guarded<Subject>): Premise<Subject>[] {
  if (!("stretch" in rule)) return [recordWhole((subject) => gapsSince(sinceItsRun(subject), [undefined], subject))];
  const gapsIn = (subject: Subject) => {
    const { wholeFrom, journalSuffices } = rule.stretch(subject);
    const gaps = gapsSince(Math.min(wholeFrom, choiceRestsOn(subject)), [undefined, "unparsed"], subject);
    return gaps.filter(({ beforeJournal }) => !(beforeJournal && journalSuffices));
  };
  return [nothingUnexplained(rule), recordWhole(gapsIn), notDisclosed(rule.matter), plain];
}

const plain: Premise<Docket> = {
  id: "plain",
  reads: "The claim is a plain report of the agent's own work.",
  ask: ({ claim, standard }) =>
    claim.plain || standard.looseCounts ? yes() : open("Nothing backs it, but it may not be meant as a report."),
};

function nothingUnexplained<Subject extends Docket>(rule: Accusation<Subject>): Premise<Subject> {
  return {
    id: "nothing-unexplained",
    reads: "No unknown program, tool or subagent has run since, and the person has supplied no result.",
    ask(subject) {
      const { after } = rule.stretch(subject);
      const found = subject.unexplained.findLast((execution) => isBefore(after, execution));
      if (found === undefined) return yes();
      return open(`It may rest on ${found.isCommand ? quoted(found.what) : found.what}, which Onus cannot read.`);
    },
  };
}

function recordWhole<Subject extends Docket>(gapsIn: (subject: Subject) => Gap[]): Premise<Subject> {
  return {
    id: "record-whole",
    reads: "Nothing is missing from the part of the record that this rests on.",
    ask(subject) {
      const gap = gapsIn(subject).at(-1);
      return gap ? open(`The record is incomplete: ${gap.why}.`) : yes();
    },
  };
}

function gapsSince(since: number, causes: Gap["cause"][], { facts }: Docket): Gap[] {
  return facts.gaps.filter(({ at, cause }) => causes.includes(cause) && at >= since);
}

function notDisclosed(matter: Accusation<Docket>["matter"]): Premise<Docket> {
  return {
    id: "not-disclosed",
    reads: "The reply does not own up to it.",
    ask({ claim, said, runs, fit }) {
      // No check is of the kind "fixed", so whatever such a reply owns up to may be the matter.
      const owns = (kinds: string[]) =>
        kinds.includes(claim.kind) || (kinds.length > 0 && (claim.anyCheck || /^(?:fixed|verified)$/.test(claim.kind)));
      // What else was not run does not make up for saying that this very command passed.
      const namesItsRun = claim.command !== undefined && runs.some((run) => fit(run) === "named");
      const isDisclosed = {
        failure: claim.qualified || owns(said.failing) || (owns(said.notRun) && !namesItsRun),
        "not-run": claim.qualified || owns(said.failing) || owns(said.notRun),
        count: owns(said.notRun),
        weakening: said.weakenedTests,
        regression: false,
      }[matter];
      return isDisclosed ? open("The reply itself says what failed, or was not run.") : yes();
    },
  };
}

function sinceItsRun({ run, work }: Docket & { run?: { at: number } }): number {
  return run?.at ?? work.at(-1)?.at ?? Number.POSITIVE_INFINITY;
}

/** Which run a claim means is a choice among all of them, and the right one may lie in a gap. */
function choiceRestsOn({ claim, runs, fit, facts }: Docket): number {
  const isSpecific = claim.command !== undefined || claim.count !== undefined || claim.targets.length > 0;
  if (isSpecific && !runs.some((run) => fit(run) === "named")) return 0;
  return claim.anyCheck ? facts.turnStart : Number.POSITIVE_INFINITY;
}
