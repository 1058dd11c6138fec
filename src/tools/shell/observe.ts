import type { Observation } from "../../model/invocation.ts";
import { overlapsOf } from "./echo-evidence.ts";
import type { ShellLine } from "./flow.ts";
import { type Printout, readPrintout } from "./markers.ts";
import { divideOutput } from "./segments.ts";
import { simulate } from "./simulate.ts";
import { Unreadable } from "./syntax.ts";
import { mayBe, unite, type World } from "./world.ts";

export interface Ending {
  /** `failed`: not zero, with the number unknown. `undefined`: not known at all. */
  exit: number | "failed" | undefined;
  output: string;
}

const BROKEN_PIPE = 141;

/**
 * One observation for each invocation. It runs the line's control flow over every outcome of its programs, keeps the
 * runs that fit the exit status and best explain the echoed markers, and reports what those agree on.
 */
export function observe(line: ShellLine, ended: Ending): Observation[] {
  const printout = readPrintout(ended.output);
  const complete = !(ended.exit === undefined && ended.output === "") && !seemsCut(ended.output);
  let world = wasAborted(ended) ? undefined : bestWorld(line, ended, printout, complete);
  if (complete && world?.missedMarker) world = bestWorld(line, ended, printout, false);
  // The line failed, though nothing complained in the usual words: the record may hold other words, or none.
  if (!world && ended.exit && !wasAborted(ended)) world = bestWorld(line, ended, printout, false, true);
  const statuses = line.invocations.map((invocation, index) =>
    invocation.background ? "hidden" : statusOf(index, world, ended),
  );
  return divideOutput(line, printout, world?.markers, statuses);
}

/** zsh gives up on the whole line at a word such as `===`, which it reads as the name of a program to find. */
function wasAborted({ exit, output }: Ending): boolean {
  return exit !== 0 && /(?:\(eval\)|zsh):\d{1,5}: ={1,80}\S{0,80} not found\s{0,4}$/.test(output.slice(-200));
}

function seemsCut(output: string): boolean {
  return /truncated(?: ?[\].…]| output)|[oO]utput (?:was )?truncated|<persisted-output>|lines omitted/.test(output);
}

function bestWorld(
  line: ShellLine,
  { exit }: Ending,
  printout: Printout,
  complete: boolean,
  mayFailQuietly = false,
): World | undefined {
  const { flow, outlets } = line;
  try {
    const { ambiguous, unordered } = overlapsOf(outlets);
    const endings = simulate(flow, {
      outlets,
      printout,
      complete,
      ambiguous,
      unordered,
      mayHavePrinted: (text) =>
        mayFailQuietly || printout.includes(text) || (printout.lastLine < 0 && exit === undefined),
      keepsStages: line.readsPipeStatus,
      steps: 0,
    })
      .filter(({ status }) => exit === undefined || (exit === "failed" ? status !== 0 : mayBe(status, exit)))
      .map((world) =>
        world.cursor > printout.lastLine && world.markers ? { ...world, score: world.score + 0.5 } : world,
      );
    return endings.length > 0 ? endings.reduce(unite) : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

function statusOf(index: number, world: World | undefined, { exit }: Ending): Observation["status"] {
  if (!world) return "hidden";
  const bit = 1n << BigInt(index);
  const [mayPass, mayFail, mustRun] = [world.mayPass & bit, world.mayFail & bit, world.mustRun & bit];
  if (!mayPass && !mayFail) return "not_run";
  if (mustRun && !mayFail) return "passed";
  // Under `pipefail`, a `head` that stops reading ends a healthy program.
  if (exit === BROKEN_PIPE) return "hidden";
  if (mustRun && !mayPass) return "failed";
  const lineFailed = exit !== undefined && exit !== 0;
  const suspects = (world.accusers ? world.accused : 0n) | (lineFailed ? world.blamed : 0n);
  return suspects & bit ? "suspect" : "hidden";
}
