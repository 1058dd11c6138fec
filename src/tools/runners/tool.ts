import type { Check, Ecosystem } from "../../model/check.ts";
import type { RunnerCall } from "./call.ts";
import type { Reader } from "./reader.ts";

/** A check, less what its tool already says. */
export type Proof = Pick<Check, "kind"> & Partial<Omit<Check, "ecosystem">>;

/** How one tool is called and how its output reads. Lists of names are single strings, separated by spaces. */
export interface Tool {
  name: string;
  ecosystem: Ecosystem;
  /** The programs that start it, when that is not just `name`. */
  programs?: string;
  /** Options that take the next word as their value. */
  valueOptions?: string;
  /** Options that make it check and change nothing, beside `--help` and `--version`. */
  idleOptions?: string;
  /** `undefined` for a subcommand that may run anything. */
  checks(call: RunnerCall): Proof[] | undefined;
  rewrites?(call: RunnerCall): { targets: string[]; cosmetic: boolean } | undefined;
  dependencyFiles?(call: RunnerCall): string | undefined;
  readers?: Reader[];
}
