import type { Env } from "../../model/env.ts";
import { attempt } from "../../util/errors.ts";
import { decodeName, gitUntil, splitNames } from "./git.ts";

const PATIENCE_MS = 30_000;
const STATUS = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", "--ignore-submodules=none"];

/** What `git status` lists, or `undefined` if it fails. It runs the repository's filters, so no hook may call this. */
export function namesInStatus(root: string, env: Env): string[] | undefined {
  const listing = attempt(() => gitUntil(Date.now() + PATIENCE_MS, env)(root, ["--no-optional-locks", ...STATUS]));
  return listing === undefined ? undefined : splitNames(listing).map((line) => decodeName(line.slice("XY ".length)));
}
