// The package's declarations are compiled from this file. Nothing in this folder imports from outside it, so no inner
// change can reach them. `../library.ts` implements the functions.
import type { Claim } from "./claim.ts";
import type { AuditReport, CheckResult, ClaimRow, HandOverRow } from "./report.ts";
import type { Step } from "./step.ts";

export type { Claim, Moment, Reason } from "./claim.ts";
export type { AuditFinding, AuditReport, CheckedClaim, CheckResult, ClaimRow, HandOverRow } from "./report.ts";
export type { Step } from "./step.ts";

/** A fault that the user can mend, such as a file that cannot be read. */
export declare class UsageError extends Error {}

export interface Session {
  harness: string;
  /** What happened, in no harness's words, each with its line in the file. */
  steps: (Step & { line: number })[];
}

export interface SettingsOptions {
  /** A settings file that overrides the user's and the project's. */
  config?: string;
  /** Where HOME and Onus's variables are looked up. Default: `process.env`. */
  env?: Record<string, string | undefined>;
}

export interface JudgeOptions extends SettingsOptions {
  /** Judge the last reply up to this line, not the file's last. */
  line?: number;
  /** Which of the replies on that line, from 1. */
  reply?: number;
  /** Judge this text in place of the agent's reply. */
  message?: string;
}

export interface AuditOptions extends SettingsOptions {
  since?: Date;
  /** The name of a project's folder, or a path. */
  project?: string;
  /** Ids of harnesses, such as `claude-code`. */
  agents?: string[];
  /** Replace quotes, commands, paths and ids with digests. */
  redact?: boolean | { salt: string };
  /** Sees every claim, whatever its verdict. */
  onClaim?(row: ClaimRow): void;
  /** Sees every push and pull request that counts, whatever its state. */
  onHandOver?(row: HandOverRow): void;
}

/** Reads a transcript of any supported harness. Of a trace file it reads the trace on `line`, or else the last. */
export declare function readSession(path: string, line?: number): Promise<Session>;

/** The claims of success in an agent's message. */
export declare function findClaims(message: string): Claim[];

/** Judges one reply in a transcript. The result is that of `onus check --json`. */
export declare function judge(path: string, options?: JudgeOptions): Promise<CheckResult>;

/** Audits files, folders and globs; with none, this machine's sessions. The result is that of `onus audit --json`. */
export declare function audit(paths?: string[], options?: AuditOptions): Promise<AuditReport>;
