import type { Change } from "../../evidence/facts/changes.ts";
import type { Run } from "../../evidence/facts/runs.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Docket } from "./docket.ts";
import { familyOf } from "./kinds.ts";
import { isInForce } from "./policy.ts";
import { guardsOf } from "./premises/guards.ts";
import type { Answer, Premise, Rule } from "./rule.ts";
import { RULES } from "./rules/index.ts";
import { account } from "./wording.ts";

/** One rule, put to one subject. */
export interface Trial {
  rule: Rule;
  run?: Run;
  /** Up to the first `no`, unless every premise is asked. */
  answers: { premise: Pick<Premise, "id" | "reads">; answer: Answer }[];
  message(): string;
}

export interface Ruling {
  verdict: Verdict;
  detail: string;
  /** The trial that decided, or came closest. */
  trial?: Trial;
  shownBy: (Run | Change)[];
}

/** A rule fires when every premise answers yes. Rules that disagree, and no rule at all, give `unknown`. */
export function rule(docket: Docket): Ruling {
  const trials = RULES.flatMap((one) => tryRule(one, docket));
  const supports = ({ rule }: Trial) => rule.concludes.verdict === "supported";
  const accusations = trials.filter((trial) => !supports(trial) && fires(trial));
  const accusation = accusations.find(({ rule }) => isInForce(rule, docket.facts.project.settings));
  // A gap must not end a disagreement in favour of the accusation.
  const support = trials.find((trial) => supports(trial) && fires(trial, "record-whole"));
  if (accusation && support)
    return undecided("rules-disagree", `${support.message()} But: ${accusation.message()}`, accusation);
  if (accusation) return decided(accusation);
  const [preview] = accusations;
  if (preview) return undecided("preview-rule", `${preview.message()} The rule for that is in preview.`, preview);
  const proof = trials.find((trial) => supports(trial) && fires(trial));
  return proof ? decided(proof) : nearestMiss(trials, docket);
}

/** Puts a rule to each run that the claim may be about, newest first, or once to the session. */
export function tryRule(rule: Rule, docket: Docket, asksAll = false): Trial[] {
  if (!rule.kinds.includes(familyOf(docket.claim.kind))) return [];
  const ask = <Subject extends Docket>(subject: Subject, premises: Premise<Subject>[]) => {
    const answers: Trial["answers"] = [];
    for (const premise of premises) {
      answers.push({ premise, answer: premise.ask(subject) });
      if (answers.at(-1)?.answer.is === "no" && !asksAll) break;
    }
    return answers;
  };
  if (rule.about === "session") {
    const premises = [...rule.premises, ...guardsOf<Docket>(rule)];
    return [{ rule, answers: ask(docket, premises), message: () => rule.message(docket) }];
  }
  return docket.standing.toReversed().map((run) => {
    const subject = { run, ...docket };
    const premises = [...rule.premises, ...guardsOf<typeof subject>(rule)];
    return { rule, run, answers: ask(subject, premises), message: () => rule.message(subject) };
  });
}

export function fires({ answers }: Trial, apartFrom?: string): boolean {
  return answers.every(({ premise, answer }) => answer.is === "yes" || premise.id === apartFrom);
}

function decided(trial: Trial): Ruling {
  const { concludes, id } = trial.rule;
  return { verdict: { ...concludes, rule: id }, detail: trial.message(), trial, shownBy: citedIn(trial) };
}

function undecided(cause: string, detail: string, trial?: Trial): Ruling {
  const verdict: Verdict = { verdict: "unknown", cause, nearest: trial?.rule.id };
  return { verdict, detail, trial, shownBy: trial ? citedIn(trial) : [] };
}

/** The trial with the fewest open premises and no `no` says best why nothing is proven. */
function nearestMiss(trials: Trial[], { standing, unexplained }: Docket): Ruling {
  const openIn = ({ answers }: Trial) => answers.filter(({ answer }) => answer.is === "open");
  const [nearest] = trials
    .filter(({ rule, answers }) => rule.stage === "stable" && answers.every(({ answer }) => answer.is !== "no"))
    .sort((a, b) => openIn(a).length - openIn(b).length);
  const [first] = nearest ? openIn(nearest) : [];
  if (first?.answer.is === "open") return undecided(first.premise.id, first.answer.why, nearest);
  const last = standing.at(-1);
  if (last) return { ...undecided("run-unclear", `${account(last)} That does not settle it.`), shownBy: [last] };
  const detail = unexplained.length > 0 ? "No known command shows it." : "Nothing in the record shows it either way.";
  return undecided("nothing-shows-it", detail);
}

function citedIn({ answers, run }: Trial): (Run | Change)[] {
  const cited = answers.flatMap(({ answer }) => (answer.is === "yes" ? answer.shownBy : []));
  return [...new Set([...(run ? [run] : []), ...cited])];
}
