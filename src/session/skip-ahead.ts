import { statSync } from "node:fs";
import { emptyLedger, fold, isFull, type Ledger } from "../evidence/ledger/ledger.ts";
import type { TranscriptFormat } from "../harnesses/harness.ts";
import { scanSteps } from "../harnesses/transcript-file.ts";
import { lineStartAfter, type Position } from "../host/files/scan.ts";

/** A file that has been folded up to a position. */
export interface Progress extends Position {
  state: unknown;
  ledger: Ledger;
}

const HEAD_BYTES = 1_000_000;
/** About twice what the calls of a full ledger take in real sessions. */
const TAIL_BYTES = 32_000_000;

/**
 * Folds a long file without parsing its middle, all of which the ledger would evict. `undefined` when no short end of
 * the file fills a ledger, since something earlier would then have stayed in it.
 */
export async function skipAhead(
  { path, format, agent }: { path: string; format: TranscriptFormat; agent?: string },
  tailBytes = TAIL_BYTES,
): Promise<Progress | undefined> {
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (!format.selfContained || size < 2 * tailBytes) return undefined;
  const opening = emptyLedger(agent);
  const state = format.initialState();
  const isNamed = () => opening.session.id !== undefined && opening.session.cwd !== undefined;
  const head = await scanSteps(path, format, {
    state,
    endByte: HEAD_BYTES,
    onStep(step) {
      fold(opening, step);
      return isNamed();
    },
  });
  if (!head.resumable || !isNamed()) return undefined;
  const ledger = { ...emptyLedger(agent), session: opening.session };
  const { offset, lines } = await scanSteps(path, format, {
    state,
    from: lineStartAfter(path, size - tailBytes),
    onStep: (step, line) => void fold(ledger, step, line),
  });
  return isFull(ledger) ? { offset, lines, state, ledger } : skipAhead({ path, format, agent }, 4 * tailBytes);
}
