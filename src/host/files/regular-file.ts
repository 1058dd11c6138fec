import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { UsageError } from "../../util/errors.ts";

const OUTPUT_FILE_BYTES = 48_000;

/** Opened without blocking, so that a named pipe cannot hang a hook. */
export function openRegularFile(path: string): number {
  let file: number;
  try {
    file = openSync(path, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UsageError(`${path} ${code === "ENOENT" ? "does not exist" : `cannot be read (${code})`}`);
  }
  if (fstatSync(file).isFile()) return file;
  closeSync(file);
  throw new UsageError(`${path} is not a file`);
}

/** Up to `length` bytes that end at `offset`, or at the end of the file. */
export function readBefore(path: string, offset: number | undefined, length: number): Buffer {
  const file = openRegularFile(path);
  try {
    const end = offset ?? fstatSync(file).size;
    const buffer = Buffer.alloc(Math.min(length, end));
    return buffer.subarray(0, readSync(file, buffer, 0, buffer.length, end - buffer.length));
  } finally {
    closeSync(file);
  }
}

/** The end of a file in which a harness kept a long or background command's output. */
export function readOutputFile(path: string): string | undefined {
  try {
    return readBefore(path, undefined, OUTPUT_FILE_BYTES).toString();
  } catch {
    return undefined;
  }
}
