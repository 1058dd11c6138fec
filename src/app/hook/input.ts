import { fstatSync, readSync } from "node:fs";
import { messageOf } from "../../util/errors.ts";
import { isObject, type JsonObject, parseJson } from "../../util/json.ts";
import { JsonBytes } from "../../util/long-strings.ts";
import { decodeText } from "../../util/text.ts";
import { pause, wouldBlock } from "./output.ts";

export type Input = { payload: JsonObject } | { problem: string };

const MAX_MEGABYTES = 64;
const DEADLINE_SECONDS = 3;
const CHUNK_BYTES = 65_536;

/** The payload, from the command line or else from stdin. A whole payload counts even if stdin never closes. */
export async function readInput(inline: string | undefined): Promise<Input> {
  if (inline !== undefined) return parsePayload(inline);
  try {
    return cannotBlock() ? readDirectly() : await readStream(process.stdin);
  } catch (error) {
    return { problem: `could not be read (${messageOf(error)})` };
  }
}

/** The portable way. Setting a stream up costs a tenth of the hook's start-up. */
export function readStream(stream: NodeJS.ReadableStream): Promise<Input> {
  const received = receiver();
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(received.timedOut()), DEADLINE_SECONDS * 1000);
    const finish = (input: Input | undefined) => {
      if (!input) return;
      clearTimeout(timer);
      resolve(input);
    };
    stream.on("data", (chunk: Buffer) => finish(received.add(chunk) ?? received.complete()));
    stream.on("end", () => finish(received.ended()));
    stream.on("error", reject);
  });
}

function readDirectly(): Input {
  const received = receiver();
  const deadline = Date.now() + DEADLINE_SECONDS * 1000;
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  while (Date.now() < deadline) {
    const length = readAvailable(chunk);
    if (length === 0) return received.ended();
    const input = length === undefined ? received.complete() : received.add(chunk.subarray(0, length));
    if (input) return input;
    if (length === undefined) pause(1);
  }
  return received.timedOut();
}

function readAvailable(into: Buffer): number | undefined {
  try {
    return readSync(0, into, 0, into.length, null);
  } catch (error) {
    if (wouldBlock(error)) return undefined;
    throw error;
  }
}

interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number };
}

/**
 * A blocking read cannot be given a deadline. Opening a pipe handle makes stdin non-blocking, and Node's public
 * interface does that only along with a whole stream. Should the binding ever go, the stream takes over.
 */
function cannotBlock(): boolean {
  if (process.platform === "win32") return false;
  try {
    if (fstatSync(0).isFile()) return true;
    process.noDeprecation = true;
    const { Pipe } = (process as unknown as { binding(name: string): PipeBinding }).binding("pipe_wrap");
    return new Pipe(0).open(0) === 0;
  } catch {
    return false;
  }
}

function receiver() {
  const gathered = new JsonBytes();
  let mayBeWhole = false;
  let size = 0;
  let nextAttempt = 0;
  const ended = () => parsePayload(decodeText(gathered.bytes));
  return {
    ended,
    add(chunk: Buffer): Input | undefined {
      gathered.add(chunk);
      mayBeWhole = chunk.subarray(-8).includes("}");
      size += chunk.length;
      return size > MAX_MEGABYTES * 2 ** 20 ? { problem: `is over the limit of ${MAX_MEGABYTES} MB` } : undefined;
    },
    /** After a failed attempt the next waits for a quarter more input, so that a large payload costs linear time. */
    complete(): Input | undefined {
      if (size < nextAttempt || !mayBeWhole) return undefined;
      nextAttempt = size < CHUNK_BYTES ? size + 1 : size * 1.25;
      const input = ended();
      return "payload" in input ? input : undefined;
    },
    timedOut(): Input {
      const input = ended();
      return "payload" in input ? input : { problem: `did not arrive in full within ${DEADLINE_SECONDS} seconds` };
    },
  };
}

function parsePayload(text: string): Input {
  // Trimming also removes byte-order marks, of which there may be several.
  const trimmed = text.trim();
  if (trimmed === "") return { problem: "is empty" };
  const payload = parseJson(trimmed);
  if (isObject(payload)) return { payload };
  return { problem: trimmed.startsWith("{") ? "is cut off or is not valid JSON" : "is not a JSON object" };
}
