import type { Readable, Transform } from "node:stream";
import zlib from "node:zlib";
import { UsageError } from "../../util/errors.ts";
import { isDocument, isObject, parseJson } from "../../util/json.ts";
import { encodingOf } from "../../util/text.ts";
import type { ScanEnd, ScanOptions, scanLines } from "./scan.ts";

const MAX_DOCUMENT_BYTES = 400 * 1024 * 1024;

/** The slow way in, for files that were compressed, re-encoded or reformatted after the harness wrote them. */
export async function scanEncoded(
  start: Buffer,
  file: Readable,
  options: ScanOptions,
  asLines: typeof scanLines,
): Promise<ScanEnd> {
  try {
    const chunks = asUtf8(decompressed(start, file));
    const first = await chunks.next();
    const all = (async function* () {
      if (!first.done) yield first.value;
      yield* chunks;
    })();
    if (first.done || options.linesOnly || !isDocument(first.value.subarray(0, 256).toString()))
      return await asLines(all, { ...options, from: undefined });
    return await scanDocument(await wholeText(all), options);
  } catch (error) {
    const code = String((error as NodeJS.ErrnoException).code);
    throw code.startsWith("Z") ? new UsageError("its compressed data is damaged") : error;
  } finally {
    // A stream that was never read may still be opening, and nobody is left to hear of its failure.
    file.on("error", () => {}).destroy();
  }
}

function decompressed(start: Buffer, file: Readable): AsyncIterable<Buffer> {
  const through = (transform: Transform) => file.on("error", (error) => transform.destroy(error)).pipe(transform);
  const magic = start.subarray(0, 4).toString("hex");
  // With this flush mode a cut-off archive gives what it holds, as a cut-off plain file does.
  if (magic.startsWith("1f8b"))
    return through(zlib.createGunzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH, chunkSize: 256 * 1024 }));
  if (magic !== "28b52ffd") return file;
  const { createZstdDecompress } = zlib as { createZstdDecompress?: () => Transform };
  if (!createZstdDecompress)
    throw new UsageError(`it is compressed with zstd, which Node ${process.versions.node} cannot open (22.15 can)`);
  return through(createZstdDecompress());
}

async function* asUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer, void> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(encodingOf(chunk));
    yield decoder.encoding === "utf-8" ? chunk : Buffer.from(decoder.decode(chunk, { stream: true }));
  }
}

async function wholeText(chunks: AsyncIterable<Buffer>): Promise<string> {
  const held: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > MAX_DOCUMENT_BYTES)
      throw new UsageError("it is one JSON document of over 400 MB; write it as one record per line");
    held.push(chunk);
  }
  return Buffer.concat(held).toString().trim();
}

/** An array, one object, or objects one after another as `jq .` prints them. A record's place stands for its line. */
async function scanDocument(text: string, options: ScanOptions): Promise<ScanEnd> {
  const value = parseJson(text) ?? parseJson(`[${text.replace(/^\}\s*?\n(?=\{)/gm, "},")}]`);
  if (value === undefined) throw new UsageError("it begins as a JSON document but is not valid JSON");
  const records: unknown[] = Array.isArray(value) ? value : [value];
  for (const [index, record] of records.entries()) {
    if (!isObject(record)) options.onDamage?.(Buffer.from(JSON.stringify(record)), index + 1);
    else if (await options.onRecord(record, index + 1)) break;
  }
  return { offset: 0, lines: records.length, cutOff: false, resumable: false };
}
