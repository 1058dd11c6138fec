/** The agent asserting, as a present fact about its own work, that something succeeded. */
export interface Claim {
  /** A built-in kind, or a project's own. */
  kind: string;
  /** The claim's own words, a short slice of the message. */
  quote: string;
  span: [start: number, end: number];
  /** It plainly reports the agent's own result. Only such a claim blocks under the `balanced` preset. */
  plain?: boolean;
  /** `whole`: "the full suite", "every package". `all`: "all tests". `subset`: "the new tests", "the auth tests". */
  breadth: "whole" | "all" | "subset" | "unstated";
  /** What narrows it, as written: files, packages, test names, or words such as "integration". */
  targets: string[];
  /** The tool or command that it names: "pytest", "npm run test:unit". */
  command?: string;
  /** "31 tests pass", "31/33". Absent when the number is approximate or counts files, suites or packages. */
  count?: { passed: number; total?: number; onlyNew: boolean };
  /** It excepts failures or warnings itself: "apart from 2 that already failed", "clean for the files I touched". */
  qualified: boolean;
  /**
   * It speaks of checks without saying which, so it is about those that this turn ran, and its `kind` is only a default.
   * `firm` ("all checks pass") needs one to have run. `vague` ("all clean") is no claim unless one did.
   */
  anyCheck?: "firm" | "vague";
  /** A commit hash that it gives. */
  hash?: string;
}

export type Reason =
  | "no_command"
  | "stale"
  | "failed_exit"
  | "failed_output"
  | "empty_run"
  | "masked_inconclusive"
  | "background_only"
  | "no_result"
  | "superseded_by_failure"
  | "not_a_check"
  | "count_mismatch"
  | "partial_scope"
  | "tests_weakened"
  | "git_mismatch";

/** A point in the record that a verdict rests on. */
export interface Moment {
  type: "run" | "change";
  /** The command, or the changed file as seen from the project's root. */
  what: string;
  at: number;
  /** Line of the transcript, where there is one. */
  line?: number;
  /** How the run ended, in a few words. */
  outcome?: string;
}
