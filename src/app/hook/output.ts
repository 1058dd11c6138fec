import { writeSync } from "node:fs";

const GIVE_UP_MS = 3_000;

/** Writes without the cost of a stream. A pipe may be full, or take only a part; a closed one is nobody's loss. */
export function print(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  const deadline = Date.now() + GIVE_UP_MS;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (!wouldBlock(error) || Date.now() > deadline) return;
      pause(1);
    }
  }
}

export function printFault(line: string): void {
  print(2, `${line}\n`);
}

export function wouldBlock(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === "EAGAIN";
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
