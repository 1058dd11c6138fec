/** What `onus verify --json` prints. */
export interface Verification {
  root: string;
  /** The command exits 0. */
  ok: boolean;
  /** The working tree's fingerprint. `null` without git. */
  tree: string | null;
  checks: VerifiedCheck[];
}

export interface VerifiedCheck {
  run: string;
  cwd?: string;
  /** `missing`: it could not be run here. */
  status: "passed" | "failed" | "timeout" | "missing";
  /** Who ran it. */
  by: "agent" | "onus" | "person";
  /** An earlier run on the same tree gave this result. */
  reused: boolean;
  /** With `--push`, why a failure does not count: it is `old`, or `uncertain` because of uncommitted files. */
  excused?: "old" | "uncertain";
  /** The end of what a run that did not pass printed. */
  output?: string;
}
