import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { shortHash } from "../../util/hash.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { appendRecord, readRecords, realPath } from "../files/files.ts";
import { stateFolder } from "./state-folder.ts";

const VERSION = 1;

/** Leave to run one exact list of checks in one project. */
export interface Approval {
  id: string;
  at: number;
  checks: ProjectCheck[];
}

export function approveChecks(env: Env, root: string, checks: ProjectCheck[]): void {
  const id = Math.random().toString(36).slice(2);
  appendRecord(logOf(env, root), { version: VERSION, root: realPath(root), id, at: Date.now(), checks });
}

/** Those in force, oldest first. Earlier lists stay approved, so that switching branches asks nothing again. */
export function readApprovals(env: Env, root: string): Approval[] {
  if (!existsSync(join(stateFolder(env), "approvals"))) return [];
  const records = readRecords(logOf(env, root)).filter((record) => record.version === VERSION);
  const voided = new Set(records.map((record) => record.voids));
  const real = realPath(root);
  return records
    .filter((record) => record.root === real && !voided.has(record.id))
    .filter(isApproval)
    .map(({ id, at, checks }) => ({ id, at, checks }));
}

export function voidApproval(env: Env, root: string, approval: Approval): void {
  appendRecord(logOf(env, root), { version: VERSION, voids: approval.id, at: Date.now() });
}

function isApproval(record: JsonObject): record is JsonObject & Approval {
  const { id, at, checks } = record;
  return typeof id === "string" && typeof at === "number" && Array.isArray(checks) && checks.every(isObject);
}

function logOf(env: Env, root: string): string {
  return join(stateFolder(env), "approvals", `${shortHash(realPath(root))}.jsonl`);
}
