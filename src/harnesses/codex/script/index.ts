import { type Program, parse } from "acorn";
import type { ScriptEnd, ScriptReading } from "../script-types.ts";
import type { Hole } from "./holes.ts";
import { type Filling, fill } from "./match.ts";
import { agreed, callsOf } from "./outcomes.ts";
import { ANY_ITEMS, Halt, type Known, Run } from "./run.ts";
import { follow } from "./statements.ts";
import { attempt, Thrown } from "./values.ts";

interface Followed {
  run: Run;
  /** What ended it, if it did not reach its end. */
  error?: string;
}

/** Past either limit a script counts as not understood. */
const MAX_RUNS = 600;
const MAX_STEPS = 400_000;
const UNREAD: ScriptReading = { calls: [], doubted: [], isWhole: false };

/**
 * What a script of Codex's code mode did. Its text is followed down every way that its tools' answers could have sent
 * it; the ways that would not have printed what it printed are dropped; what all the others agree on is the result.
 */
export function readScript(source: string, end: ScriptEnd): ScriptReading {
  try {
    const program = parse(source, { ecmaVersion: "latest", sourceType: "module" });
    const fitting = everyRun(program, knownOf(end)).flatMap((followed) => reading(followed, fillingsOf(followed, end)));
    if (fitting.length > 0 || end.error !== undefined) return merged(fitting);
    // The output fits no way, mostly because Codex cut it. It still shows that the script came to its end.
    const completed = everyRun(program, { maxPolls: 1, allows: () => true }).filter(({ error }) => error === undefined);
    return merged(completed.flatMap((followed) => reading(followed, [])));
  } catch (error) {
    const neverRan = error instanceof SyntaxError && end.error?.startsWith("SyntaxError") && end.items.length === 0;
    return neverRan ? { ...UNREAD, isWhole: true } : UNREAD;
  }
}

function knownOf({ items, error, isMerged }: ScriptEnd): Known {
  return {
    error,
    maxPolls: items.length + 2,
    allows(template, index) {
      const candidates = index === undefined ? items : items.slice(index, index + 1);
      return isMerged || candidates.some((item) => fill(template, item) !== undefined);
    },
  };
}

function everyRun(program: Program, known: Known): Followed[] {
  const budget = { steps: MAX_STEPS };
  const runs: Followed[] = [];
  for (let choices: boolean[] = [], count = 0; count < MAX_RUNS; count++) {
    const run = new Run(known, choices, budget);
    try {
      const outcome = attempt(() => follow(program, run));
      runs.push({ run, error: outcome instanceof Thrown ? run.holes.text(outcome.value) : undefined });
    } catch (halt) {
      if (!(halt instanceof Halt) || halt.why === "unreadable") throw halt;
      if (halt.why === "exit") runs.push({ run });
    }
    const open = choices.lastIndexOf(false);
    if (open < 0) return runs;
    choices = [...choices.slice(0, open), true];
  }
  throw new Halt("unreadable");
}

/** `undefined` if this run would not have ended, or printed, as the real one did. */
function fillingsOf({ run, error }: Followed, end: ScriptEnd): Filling[] | undefined {
  if ((error === undefined) !== (end.error === undefined)) return undefined;
  const inError = error === undefined ? [] : fill(run.holes.parts(error), end.error ?? "");
  const inItems = itemFillings(run, end);
  if (inError === undefined || inItems === undefined) return undefined;
  return run.raced.writes ? [] : [...inItems, ...inError];
}

function itemFillings({ printed, holes, raced }: Run, { items, isMerged }: ScriptEnd): Filling[] | undefined {
  if (isMerged) {
    const all = printed.map((text) => text ?? holes.mark()).join("\n");
    return raced.prints ? [] : fill(holes.parts(all), items.join("\n"));
  }
  const templates = printed.flatMap((text) => (text === ANY_ITEMS ? [] : [holes.parts(text)]));
  const isCounted = templates.length === printed.length;
  if (isCounted ? templates.length !== items.length : templates.length > items.length) return undefined;
  if (raced.prints) return templates.flatMap((template) => onlyFit(template, items));
  const [first, last] = [printed.indexOf(ANY_ITEMS), printed.lastIndexOf(ANY_ITEMS)];
  const fits = printed.map((text, index) => {
    const item =
      isCounted || index < first ? items[index] : index > last ? items.at(index - printed.length) : undefined;
    return text === ANY_ITEMS || item === undefined ? [] : fill(holes.parts(text), item);
  });
  return fits.every((fit) => fit !== undefined) ? fits.flat() : undefined;
}

/** Where the order of items is open, only a label tells whose each is. */
function onlyFit(template: (string | Hole)[], items: string[]): Filling[] {
  const fits = items.map((item) => fill(template, item)).filter((fit) => fit !== undefined);
  return fits.length === 1 ? fits.flat() : [];
}

function reading({ run }: Followed, fillings: Filling[] | undefined): Omit<ScriptReading, "doubted">[] {
  const calls = fillings && callsOf(run, fillings);
  return calls ? [{ calls, isWhole: !run.mayHideCalls }] : [];
}

function merged(readings: Omit<ScriptReading, "doubted">[]): ScriptReading {
  if (readings.length === 0) return UNREAD;
  return { ...agreed(readings.map(({ calls }) => calls)), isWhole: readings.every(({ isWhole }) => isWhole) };
}
