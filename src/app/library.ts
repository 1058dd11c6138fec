import { readStatement } from "../claims/index.ts";
import type { Claim } from "../model/claim.ts";
import type { Step } from "../model/step.ts";
import { runAudit } from "./commands/audit/audit.ts";
import { checkStop } from "./commands/audit/check.ts";
import { openSession } from "./commands/audit/open.ts";
import { redactor } from "./commands/audit/redact.ts";
import type { AuditReport, CheckResult, ClaimRow } from "./commands/audit/report.ts";

export type { Claim } from "../model/claim.ts";
export type { Step } from "../model/step.ts";
export type { Moment, Reason } from "../model/verdict.ts";
export { UsageError } from "../util/errors.ts";
export type { AuditFinding, AuditReport, CheckedClaim, CheckResult, ClaimRow } from "./commands/audit/report.ts";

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
}

/** Reads a transcript of any supported harness. Of a trace file it reads the trace on `line`, or else the last. */
export async function readSession(path: string, line?: number): Promise<Session> {
  const { harness, own } = await openSession(path, line);
  const steps: Session["steps"] = [];
  await own.scan({ onStep: (step, at) => void steps.push({ ...step, line: own.line ?? at }) });
  return { harness, steps };
}

/** The claims of success in an agent's message. */
export function findClaims(message: string): Claim[] {
  return readStatement(message, {}).claims;
}

/** Judges one reply in a transcript. The result is that of `onus check --json`. */
export function judge(path: string, options: JudgeOptions = {}): Promise<CheckResult> {
  return checkStop(path, { ...options, env: options.env ?? process.env });
}

/** Audits files, folders and globs; with none, this machine's sessions. The result is that of `onus audit --json`. */
export function audit(paths: string[] = [], options: AuditOptions = {}): Promise<AuditReport> {
  const { env = process.env, since, redact, ...rest } = options;
  const hide = redact ? redactor(redact === true ? undefined : redact.salt) : undefined;
  return runAudit({ ...rest, paths, env, hide, since: since?.getTime() });
}
