import { shortHash } from "../util/hash.ts";
import { checkKey, type ProjectCheck } from "./settings.ts";

/** That a check passed or failed on one tree. Timeouts and commands that could not start are no result. */
export interface CheckResult {
  /** `resultKey` of the check. */
  check: string;
  /** With secrets masked. */
  command: string;
  cwd?: string;
  /**
   * The working tree's fingerprint. It is the id of a git tree, and so equals that of a commit with the same content.
   * With submodules or very large files it equals no commit's: then it is a commit's while nothing is uncommitted.
   */
  tree: string;
  status: "passed" | "failed";
  /** `person`: through `onus verify` or `onus init`. */
  by: "agent" | "onus" | "person";
  /** When it began, in epoch milliseconds. */
  at: number;
  /** How long it took, where that is known. */
  seconds?: number;
  /** Of tests, where the runner counts them. */
  counts?: { passed: number; failed: number; skipped: number };
  failure?: Failure;
  /** The fingerprint after the run, where it wrote files of its own. */
  left?: string;
  /** Of a check that the settings do not list: what it checks, and whether only for some files or tests. */
  kinds?: string[];
  narrowed?: boolean;
  /** The commit that the tree was made from. */
  commit?: string;
  /** It stands for that commit: the tree differs from it in no code, or the person asked for a baseline. */
  standsFor?: "clean" | "baseline";
}

/** What tells one failure of a check from another. */
export interface Failure {
  /** Failing tests or files, as the runner names them. There may be fewer than `count`. */
  names: string[];
  count?: number;
  /** Hashes of the output's error lines and file names. Absent where we did not see the output. */
  marks?: string[];
}

/** That a hand-over was denied, so that the next one of the same content is not. */
export interface Denial {
  /** The working tree's fingerprint, and the tree of the commit that was to be sent. */
  trees: string[];
  /** `resultKey` of each check that failed. */
  checks: string[];
}

/** Variables may hold secrets, so a result names its check by a hash. */
export function resultKey(check: Pick<ProjectCheck, "run" | "cwd" | "env">): string {
  return shortHash(checkKey(check));
}

/** The latest result of a check on exactly one of these trees. `results` is oldest first. */
export function resultOn(trees: string[], check: ProjectCheck, results: CheckResult[]): CheckResult | undefined {
  const key = resultKey(check);
  return results.findLast((result) => result.check === key && trees.includes(result.tree));
}
