import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { UsageError } from "../../../util/errors.ts";

/**
 * A session is read more than once, so standard input and named pipes are first copied to a private folder.
 * `use` gets the paths to read, and the names of those that are copies.
 */
export async function withPipesCopied<Result>(
  inputs: string[],
  use: (paths: string[], copies: Map<string, string>) => Promise<Result>,
): Promise<Result> {
  const pipes = new Set(inputs.filter(isPipe));
  if (pipes.size === 0) return use(inputs, new Map());
  if (pipes.has("-") && process.stdin.isTTY) throw new UsageError('"-" reads a pipe, and nothing is piped in');
  const folder = mkdtempSync(join(tmpdir(), "onus-audit-"));
  try {
    const copies = new Map([...pipes].map((name, index) => [join(folder, String(index)), name]));
    for (const [copy, name] of copies)
      await pipeline(name === "-" ? process.stdin : createReadStream(name), createWriteStream(copy));
    return await use([...inputs.filter((input) => !pipes.has(input)), ...copies.keys()], copies);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function isPipe(input: string): boolean {
  try {
    return input === "-" || statSync(input).isFIFO();
  } catch {
    return false;
  }
}
