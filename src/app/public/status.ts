import type { CheckedClaim } from "./report.ts";

/** The keys of `onus status --json` that scripts are likeliest to read. */
export interface Status {
  /** How the checks stand on the working tree. `line` is what `--line` prints. */
  tree: { state: "green" | "red" | "changed" | "not_run" | "unknown"; line: string };
  /** Blocks that a person marked with `onus wrong`. A gate without rules is counted under its own name. */
  wrong: { total: number; byRule: Record<string, number> };
  /** Stops that would have been blocked but for `maxBlocks`, newest first. */
  letThrough: {
    id: string;
    at: number;
    harness: string;
    session: string | null;
    summary: string;
    /** The unsupported ones. */
    claims: CheckedClaim[];
  }[];
}
