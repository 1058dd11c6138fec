import { statSync } from "node:fs";
import { join } from "node:path";
import { emptyLedger, entriesOf, fold, type Ledger } from "../evidence/ledger/ledger.ts";
import type { TranscriptFormat } from "../harnesses/harness.ts";
import { scanSteps } from "../harnesses/transcript-file.ts";
import { readText, replaceFile } from "../host/files/files.ts";
import { readBefore, readOutputFile } from "../host/files/regular-file.ts";
import { shortHash } from "../util/hash.ts";
import { parseJson } from "../util/json.ts";
import { type Progress, skipAhead } from "./skip-ahead.ts";

export interface Source {
  path: string;
  format: TranscriptFormat;
  agent?: string;
  /** How many acts its ledger keeps, if not the usual number. */
  capacity?: number;
  /** Files that this one continues, oldest first. */
  history?: { path: string; endByte?: number }[];
}

interface Cursor extends Progress {
  /** Of the file's first bytes and of those before the offset, to notice that it was cut, replaced or rewritten. */
  mark: string;
}

const MARK_BYTES = 512;

/** A source's ledger, reading only what was appended since the cursor stored in `cacheFolder`. */
export async function resumeLedger(
  source: Source,
  cacheFolder: string | undefined,
): Promise<{ ledger: Ledger; cutOff: boolean }> {
  const { path, format } = source;
  const cachePath = cacheFolder && join(cacheFolder, `ledger-${shortHash(`${buildId()} ${path}`)}.json`);
  const cursor = cachePath ? storedCursor(cachePath, path) : undefined;
  const from = cursor ?? (await skipAhead(source));
  const ledger = from?.ledger ?? emptyLedger(source.agent, source.capacity);
  const state = from?.state ?? format.initialState();
  for (const earlier of from ? [] : (source.history ?? [])) await foldHistory(ledger, earlier, format);
  const end = await scanSteps(path, format, {
    from,
    state,
    onStep: (step, line) => void fold(ledger, step, line),
  });
  if (cachePath && end.resumable && end.offset !== cursor?.offset && format.canStore?.(state) !== false) {
    entriesOf(ledger, readOutputFile);
    store(cachePath, {
      offset: end.offset,
      lines: end.lines,
      mark: markOf(path, end.offset),
      state,
      ledger,
    });
  }
  return { ledger, cutOff: end.cutOff };
}

async function foldHistory(
  ledger: Ledger,
  earlier: { path: string; endByte?: number },
  format: TranscriptFormat,
): Promise<void> {
  try {
    const { cutOff } = await scanSteps(earlier.path, format, {
      endByte: earlier.endByte,
      onStep: (step) => void (step.type === "session" || fold(ledger, step)),
    });
    if (cutOff) fold(ledger, { type: "gap", why: "a record of the session ends in a half-written line" });
  } catch {
    fold(ledger, { type: "gap", why: "the history that this session continues is missing" });
  }
}

function storedCursor(cachePath: string, path: string): Cursor | undefined {
  const text = readText(cachePath) ?? "";
  const [checksum, json] = [text.slice(0, 16), text.slice(17)];
  const cursor = checksum === shortHash(json) ? (parseJson(json) as Cursor | undefined) : undefined;
  return cursor && cursor.mark === markOf(path, cursor.offset) ? cursor : undefined;
}

function store(cachePath: string, cursor: Cursor): void {
  const json = JSON.stringify(cursor);
  try {
    replaceFile(cachePath, `${shortHash(json)} ${json}`);
  } catch {
    // It is only a cache: the next stop reads from the start again.
  }
}

function markOf(path: string, offset: number): string {
  const ends = [Math.min(offset, MARK_BYTES), offset].map((end) =>
    readBefore(path, end, MARK_BYTES).toString("latin1"),
  );
  return shortHash(ends.join());
}

/** Ledgers hold what this build's parsers saw, so each install keeps its own. npm gives every file one mtime. */
function buildId(): string {
  return String(statSync(process.argv[1] ?? process.execPath, { throwIfNoEntry: false })?.ctimeMs);
}
