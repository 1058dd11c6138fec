import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { shortHash } from "../../util/hash.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { appendRecord, readRecords, realPath } from "../files/files.ts";
import { mainRootOf } from "../git/repository.ts";
import { stateFolder } from "./state-folder.ts";

const VERSION = 1;

/** Leave to run one exact list of checks in one repository, whichever of its worktrees. */
export interface Approval {
  id: string;
  at: number;
  checks: ProjectCheck[];
}

export function approveChecks(env: Env, root: string, checks: ProjectCheck[]): void {
  const id = Math.random().toString(36).slice(2);
  const main = mainRootOf(root);
  appendRecord(logOf(env, main), { version: VERSION, root: main, id, at: Date.now(), checks });
}

/** Those in force, oldest first. Earlier lists stay approved, so that switching branches asks nothing again. */
export function readApprovals(env: Env, root: string): Approval[] {
  if (!existsSync(join(stateFolder(env), "approvals"))) return [];
  // Release 0.1.0 kept an approval under the worktree in which it was given.
  const roots = [...new Set([realPath(root), mainRootOf(root)])];
  const records = roots.flatMap((one) => readRecords(logOf(env, one))).filter((record) => record.version === VERSION);
  const voided = new Set(records.map((record) => record.voids));
  return records
    .filter((record) => roots.some((one) => one === record.root) && !voided.has(record.id))
    .filter(isApproval)
    .map(({ id, at, checks }) => ({ id, at, checks }));
}

export function voidApproval(env: Env, root: string, approval: Approval): void {
  appendRecord(logOf(env, mainRootOf(root)), { version: VERSION, voids: approval.id, at: Date.now() });
}

function isApproval(record: JsonObject): record is JsonObject & Approval {
  const { id, at, checks } = record;
  const isCheck = (check: unknown) => isObject(check) && typeof check.run === "string";
  return typeof id === "string" && typeof at === "number" && Array.isArray(checks) && checks.every(isCheck);
}

function logOf(env: Env, realRoot: string): string {
  return join(stateFolder(env), "approvals", `${shortHash(realRoot)}.jsonl`);
}
