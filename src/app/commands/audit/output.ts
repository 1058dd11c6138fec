import { closeSync, existsSync, openSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { realPath } from "../../../host/files/files.ts";
import { UsageError } from "../../../util/errors.ts";

export interface Output {
  /** The files that it touches. */
  paths: string[];
  write(text: string): void;
  /** Until this is called, an earlier file of that name is untouched. */
  finish(): void;
  discard(): void;
}

/** Opens a file that only its owner can read, since reports quote sessions, or with no path standard output. */
export function openOutput(path: string | undefined): Output {
  if (path === undefined || path === "-") return standardOutput();
  const isSpecial = existsSync(path) && !statSync(path).isFile();
  const target = isSpecial ? path : realPath(path);
  const draft = isSpecial ? path : `${target}.${process.pid}.tmp`;
  const attempt = <Result>(action: () => Result): Result => {
    try {
      return action();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new UsageError(`cannot write ${path}: ${code === "ENOENT" ? "its folder does not exist" : code}`);
    }
  };
  const file = attempt(() => openSync(draft, isSpecial ? "w" : "wx", 0o600));
  return {
    paths: [draft, target],
    write: (text) => attempt(() => writeFileSync(file, text)),
    finish() {
      closeSync(file);
      if (!isSpecial) attempt(() => renameSync(draft, target));
    },
    discard() {
      if (!isSpecial) rmSync(draft, { force: true });
    },
  };
}

function standardOutput(): Output {
  // A reader such as `head` may leave early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  return { paths: [], write: (text) => void process.stdout.write(text), finish() {}, discard() {} };
}
