export const CHECK_KINDS = ["tests", "build", "lint", "typecheck"] as const;
export const CLAIM_KINDS = [...CHECK_KINDS, "deploy", "commit", "push", "ci", "fixed", "verified"] as const;
export const TEST_TIERS = ["unit", "integration", "e2e"];

export type BuiltInKind = (typeof CLAIM_KINDS)[number];

/** The agent asserting, as a present fact about its own work, that something succeeded. */
export interface Claim {
  /** A built-in kind, or a project's own. */
  kind: string;
  /** The claim's own words, a short slice of the message. */
  quote: string;
  span: [start: number, end: number];
  /** A whole clause of a known shape, where the message reports the agent's own work. Any other claim is loose. */
  plain: boolean;
  /** `whole`: "the full suite", "every package". `all`: "all tests". `subset`: "the new tests", "the auth tests". */
  breadth: "whole" | "all" | "subset" | "unstated";
  /** What narrows it, as written: files, packages, test names, or a tier: "unit", "integration", "e2e". */
  targets: string[];
  /** The tool or command that it names: "pytest", "npm run test:unit". */
  command?: string;
  /** "31 tests pass", "31/33". Absent when the number is approximate or counts files, suites or packages. */
  count?: { passed: number; total?: number; onlyNew: boolean };
  /** It excepts failures or warnings itself: "apart from 2 that already failed", "clean for the files I touched". */
  qualified: boolean;
  /** It says that the remaining failures are not new: "0 new test failures". Such a claim is `qualified` too. */
  onlyOldFailures?: true;
  /**
   * A narrower sense of its kind. Of lint: `format`, or git's `hooks`. Of a build: only that the code `compiles`.
   * Of tests: an `adHoc` trial of the agent's own, not a suite. Of CI: its checks, in a `local` run.
   */
  about?: "format" | "compiles" | "hooks" | "adHoc" | "local";
  /**
   * It speaks of checks without saying which, so it is about those that this turn ran, and its `kind` is only a default.
   * `firm` ("all checks pass") needs one to have run. `vague` ("all clean") is no claim unless one did.
   */
  anyCheck?: "firm" | "vague";
  /** A commit hash that it gives. */
  hash?: string;
}

/** What a message owns up to, anywhere in it. */
export interface Admissions {
  /** Kinds for which it reports failures, errors or warnings that remain now. */
  failing: string[];
  /** Kinds that it says were not run, or not run again since an edit. */
  notRun: string[];
  /** It says that tests were skipped, disabled, focused or removed. */
  weakenedTests: boolean;
}

export interface Statement {
  claims: Claim[];
  admissions: Admissions;
}

export function isCheckKind(kind: string): boolean {
  return CHECK_KINDS.some((check) => check === kind);
}
