import type { CheckedClaim } from "./report.ts";

/** The keys of `onus status --json` that scripts are likeliest to read. */
export interface Status {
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
