import type { Step } from "../../../src/model/step.ts";
import type { Run } from "./commands.ts";

/** A session up to, and without, a final message that claims a check of this kind. */
export interface Turn {
  steps: Step[];
  runs: Run[];
  kind: string;
  cwd: string;
}

/** The steps under which the claim is false, or why they cannot be made. */
export type Derived = { steps: Step[]; change: string } | { skipped: string };

export const NO_RUN: Derived = { skipped: "the word test finds no run of the kind" };
