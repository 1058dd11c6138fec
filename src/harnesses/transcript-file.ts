import { type Position, type ScanEnd, scanRecords } from "../host/files/scan.ts";
import type { Step } from "../model/step.ts";
import { UsageError } from "../util/errors.ts";
import type { JsonObject } from "../util/json.ts";
import type { Harness, RelatedFile, TranscriptFormat } from "./harness.ts";

export interface TranscriptFile {
  path: string;
  harness: Harness;
  format: TranscriptFormat;
  related: RelatedFile[];
}

export interface StepScan {
  from?: Position;
  endByte?: number;
  state?: unknown;
  /** Return true to stop. */
  onStep(step: Step, line: number): boolean | undefined;
  onDamage?(line: number): void;
}

const FIRST_RECORDS = 50;

/**
 * Tells a file's format by its content. `undefined` when none of these harnesses wrote it, or as soon as `isForeign`
 * takes a record for something else.
 */
export async function identify(
  path: string,
  harnesses: Harness[],
  isForeign?: (record: JsonObject) => boolean,
): Promise<TranscriptFile | undefined> {
  const candidates: Pick<TranscriptFile, "harness" | "format">[] = [];
  for (const harness of harnesses) {
    const { formats, refusal } = await harness.transcripts();
    const why = refusal?.(path);
    if (why) throw new UsageError(why);
    for (const format of formats) candidates.push({ harness, format });
  }
  const records: JsonObject[] = [];
  const match = () => candidates.find(({ format }) => format.recognises(records));
  await scanRecords(path, {
    onRecord: (record) => isForeign?.(record) || records.push(record) >= FIRST_RECORDS || match() !== undefined,
  });
  const found = match();
  return found && { ...found, path, related: found.format.related?.(path, records) ?? [] };
}

export function scanSteps(path: string, format: TranscriptFormat, scan: StepScan): Promise<ScanEnd> {
  const state = scan.state ?? format.initialState();
  return scanRecords(path, {
    from: scan.from,
    endByte: scan.endByte,
    wants: format.wants,
    onRecord: (record, line) =>
      format.read(record, state).some((step) => scan.onStep(step, line)) || format.prepare?.(state),
    onDamage(_, line) {
      scan.onDamage?.(line);
      if (!format.spare) scan.onStep({ type: "gap", why: `line ${line} of the transcript is damaged` }, line);
    },
  });
}
