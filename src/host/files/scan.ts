import { closeSync, createReadStream, readSync } from "node:fs";
import { isDocument, isObject, type JsonObject, parseJson } from "../../util/json.ts";
import { JsonBytes } from "../../util/long-strings.ts";
import { encodingOf } from "../../util/text.ts";
import { openRegularFile } from "./regular-file.ts";

export interface Position {
  /** Bytes read, up to the end of a whole record. */
  offset: number;
  /** Newlines read. */
  lines: number;
}

export interface ScanOptions {
  from?: Position;
  endByte?: number;
  /** The format allows one record to a line and nothing else, so a pretty-printed document is damage. */
  linesOnly?: boolean;
  wants?(line: Buffer): boolean;
  /** Return true to stop, or a promise to hold the scan until it settles. */
  onRecord(record: JsonObject, line: number): boolean | undefined | Promise<void>;
  /** A whole line that is not a JSON object, or is too long to parse. */
  onDamage?(bytes: Buffer, line: number): void;
}

export interface ScanEnd extends Position {
  /** The last line is incomplete. */
  cutOff: boolean;
  /** That line. */
  unread?: Buffer;
  /** A plain file of lines, which a later scan may continue from `offset`. */
  resumable: boolean;
}

export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const CLOSING_BRACE = 0x7d;

/** Reads a file of JSON records in bounded memory: JSON Lines, plain, compressed or UTF-16, or one pretty-printed document. */
export async function scanRecords(path: string, options: ScanOptions): Promise<ScanEnd> {
  const file = openRegularFile(path);
  try {
    const head = Buffer.alloc(256);
    const start = head.subarray(0, readSync(file, head, 0, head.length, 0));
    if (isPlainLines(start))
      return await scanLines(fileChunks(file, options.from?.offset ?? 0, options.endByte), options);
    const { scanEncoded } = await import("./encoded.ts");
    const end = await scanEncoded(start, createReadStream(path), options, scanLines);
    return { ...end, resumable: false };
  } finally {
    closeSync(file);
  }
}

export async function scanLines(
  chunks: Iterable<Buffer> | AsyncIterable<Buffer>,
  options: ScanOptions,
): Promise<ScanEnd> {
  let { offset, lines } = options.from ?? { offset: 0, lines: 0 };
  const held = new JsonBytes();
  let heldBytes = 0;
  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const rest = chunk.subarray(start, end);
      if (heldBytes > 0) held.add(rest);
      const line = heldBytes > 0 ? held.bytes : rest;
      const length = heldBytes + rest.length;
      offset += length + 1;
      lines++;
      held.clear();
      heldBytes = 0;
      start = end + 1;
      if (line.length === 0 || (options.wants?.(line) === false && endsAsObject(line))) continue;
      const record = parseLine(line, length);
      if (record === undefined && !isBlank(line)) options.onDamage?.(line, lines);
      const answer = record && options.onRecord(record, lines);
      if (answer === true) return { offset, lines, cutOff: false, resumable: true };
      if (answer) await answer;
    }
    if (start < chunk.length && heldBytes <= MAX_LINE_BYTES) held.add(chunk.subarray(start));
    heldBytes += chunk.length - start;
  }
  const last = held.bytes;
  const record = parseLine(last, heldBytes);
  if (record === undefined) {
    const unread = isBlank(last) ? undefined : last;
    return { offset, lines, cutOff: unread !== undefined, unread, resumable: true };
  }
  await options.onRecord(record, lines + 1);
  return { offset: offset + heldBytes, lines, cutOff: false, resumable: true };
}

/** The start of the first line after a byte of a plain file. */
export function lineStartAfter(path: string, byte: number): Position {
  const file = openRegularFile(path);
  try {
    const position = { offset: 0, lines: 0 };
    let chunkStart = 0;
    for (const chunk of fileChunks(file, 0)) {
      for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, end + 1)) {
        position.offset = chunkStart + end + 1;
        position.lines++;
        if (position.offset > byte) return position;
      }
      chunkStart += chunk.length;
    }
    return position;
  } finally {
    closeSync(file);
  }
}

/** An unwanted line is not parsed, yet a torn one must still be noticed. */
function endsAsObject(line: Buffer): boolean {
  return line.at(line.at(-1) === CARRIAGE_RETURN ? -2 : -1) === CLOSING_BRACE;
}

function isBlank(line: Buffer): boolean {
  return line.subarray(0, 256).toString().trim() === "";
}

function parseLine(line: Buffer, lengthOnDisk: number): JsonObject | undefined {
  if (lengthOnDisk > MAX_LINE_BYTES) return undefined;
  const text = line.toString();
  const value = parseJson(line[0] === 0xef ? text.trimStart() : text);
  return isObject(value) ? value : undefined;
}

/** Not compressed, not UTF-16, and not a document spread over lines. */
function isPlainLines(start: Buffer): boolean {
  const isEncoded = start[0] === 0x1f || start[0] === 0x28 || encodingOf(start) !== "utf-8";
  return !isEncoded && !isDocument(start.toString());
}

function* fileChunks(file: number, from: number, endByte = Number.POSITIVE_INFINITY): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (let position = from; position < endByte; ) {
    const size = readSync(file, buffer, 0, Math.min(CHUNK_BYTES, endByte - position), position);
    if (size === 0) return;
    position += size;
    yield buffer.subarray(0, size);
  }
}
