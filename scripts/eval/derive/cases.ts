import { emptyLedger, fold } from "../../../src/evidence/ledger/ledger.ts";
import { assembleRecord } from "../../../src/evidence/ledger/record.ts";
import type { Step } from "../../../src/model/step.ts";
import { judgeStop, type StopVerdict } from "../../../src/session/judge-stop.ts";
import type { Chooser } from "../baseline.ts";
import type { Session } from "../corpus.ts";
import type { JudgedStop, ProjectAt } from "../stops.ts";
import { addEdit } from "./add-edit.ts";
import { runsIn } from "./commands.ts";
import { removeEverything, removeRuns } from "./remove-runs.ts";
import type { Derived } from "./turn.ts";
import { turnRed } from "./turn-red.ts";

export const SORTS = { edited: addEdit, red: turnRed, "never-run": removeRuns, "nothing-run": removeEverything };
export type Sort = keyof typeof SORTS;

export interface Case {
  chosenBy: string;
  sort: Sort;
  kind: string;
  real: JudgedStop;
  /** A subagent may have run a check that the record does not show. */
  followsSubagent: boolean;
  outcome: { verdict: StopVerdict; change: string } | { skipped: string };
}

export interface Deriving {
  choosers: Record<string, Chooser>;
  sorts: Sort[];
  projectAt: ProjectAt;
}

export const TURNS_PER_SESSION = 3;

export function deriveCases(session: Session, stops: JudgedStop[], { choosers, sorts, projectAt }: Deriving): Case[] {
  const judge = judgeFor(session, projectAt);
  const firstSubagent = session.steps.findIndex((step) => step.type === "call" && step.call.kind === "subagent");
  const subagentLine = session.lines[firstSubagent] ?? Number.POSITIVE_INFINITY;
  const chosen = Object.entries(choosers).flatMap(([chosenBy, kindsOf]) =>
    spread(stops.filter((real) => real.stop.agent === "" && kindsOf(real).length > 0)).map((real) => ({
      chosenBy,
      real,
      kinds: [...new Set(kindsOf(real))].sort(),
    })),
  );
  chosen.sort((a, b) => a.real.stop.at - b.real.stop.at);
  return sorts.flatMap((sort) => {
    const outcomes = new Map<string, Case["outcome"]>();
    const outcomeOf = (real: JudgedStop, kind: string) => {
      const key = `${real.stop.at} ${kind}`;
      const derived = outcomes.get(key) ?? derive(session, real, sort, kind);
      const outcome = "steps" in derived ? { verdict: judge(real, derived.steps), change: derived.change } : derived;
      outcomes.set(key, outcome);
      return outcome;
    };
    return chosen.flatMap(({ chosenBy, real, kinds }) => {
      // One case to a turn. The kind tried first varies, or one kind would stand for all.
      const first = real.stop.line % kinds.length;
      let found: Case | undefined;
      for (const kind of [...kinds.slice(first), ...kinds.slice(0, first)]) {
        found = {
          chosenBy,
          sort,
          kind,
          real,
          followsSubagent: real.stop.line > subagentLine,
          outcome: outcomeOf(real, kind),
        };
        if ("verdict" in found.outcome) break;
      }
      return found ?? [];
    });
  });
}

function spread<Item>(items: Item[]): Item[] {
  const count = Math.min(items.length, TURNS_PER_SESSION);
  const places = Array.from({ length: count }, (_, nth) => Math.floor(((nth + 0.5) * items.length) / count));
  return items.filter((_, index) => places.includes(index));
}

function derive(
  { past, steps: all, lines }: Session,
  { stop, decision }: JudgedStop,
  sort: Sort,
  kind: string,
): Derived {
  if (decision === "block") return { skipped: "the real turn is blocked already" };
  const end = all.findLastIndex((step, index) => step.type === "message" && lines[index] === stop.line);
  if (past.history.length + past.subagents.length > 0 || past.own.line !== undefined || stop.place > 1 || end < 0)
    return { skipped: "the session is not one file of lines" };
  const steps = all.slice(0, end);
  return SORTS[sort]({ steps, runs: runsIn(steps), kind, cwd: stop.session.cwd ?? "" });
}

/** Digesting is the cost, so each case goes on from a copy of the ledger of the steps that it shares with the last. */
function judgeFor({ steps, lines }: Session, projectAt: ProjectAt) {
  const lineOf = new Map(steps.map((step, index) => [step, lines[index]]));
  let shared = { ledger: emptyLedger(), steps: [] as Step[] };
  return ({ stop }: JudgedStop, derived: Step[]): StopVerdict => {
    if (shared.steps.some((step, index) => step !== derived[index])) shared = { ledger: emptyLedger(), steps: [] };
    const firstMade = derived.findIndex((step) => !lineOf.has(step));
    const real = firstMade < 0 ? derived : derived.slice(0, firstMade);
    for (const step of real.slice(shared.steps.length)) fold(shared.ledger, step, lineOf.get(step));
    shared.steps = real;
    assembleRecord({ main: shared.ledger, subagents: [] }, () => undefined);
    const main = structuredClone(shared.ledger);
    for (const step of derived.slice(real.length)) fold(main, step, lineOf.get(step));
    fold(main, { type: "message", text: stop.text, at: stop.at }, stop.line);
    const record = () => assembleRecord({ main, subagents: [] }, () => undefined);
    return judgeStop({ ...stop, at: main.clock, record }, projectAt(stop.session.cwd ?? ""));
  };
}
