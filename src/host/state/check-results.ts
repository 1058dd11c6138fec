import { renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { CheckResult, Denial } from "../../model/check-result.ts";
import type { Env } from "../../model/env.ts";
import { attempt } from "../../util/errors.ts";
import { shortHash } from "../../util/hash.ts";
import { asArray, isObject, type JsonObject } from "../../util/json.ts";
import { appendRecord, readRecords } from "../files/files.ts";
import { mainRootOf } from "../git/repository.ts";
import { stateFolder } from "./state-folder.ts";

const VERSION = 1;
const MAX_LOG_BYTES = 256 * 1024;
const [OLDER, NEWER, BASELINES] = ["results-older.jsonl", "results.jsonl", "baselines.jsonl"];
const DENIALS = "denials.jsonl";

/** For what all worktrees of a repository share. */
export function repositoryFolder(env: Env, root: string): string {
  return join(stateFolder(env), "repositories", shortHash(mainRootOf(root)));
}

/** Oldest first. */
export function readCheckResults(env: Env, root: string): CheckResult[] {
  const folder = repositoryFolder(env, root);
  return [BASELINES, OLDER, NEWER]
    .flatMap((name) => readRecords(join(folder, name)))
    .flatMap(({ version, ...result }) => (version === VERSION && isResult(result) ? [result] : []))
    .sort((first, second) => first.at - second.at);
}

/** A full log replaces the older one, which needs no lock between worktrees. Baselines are never pushed out. */
export function keepCheckResult(env: Env, root: string, result: CheckResult): void {
  const folder = repositoryFolder(env, root);
  const log = join(folder, NEWER);
  if ((statSync(log, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES)
    attempt(() => renameSync(log, join(folder, OLDER)));
  appendRecord(result.standsFor === "baseline" ? join(folder, BASELINES) : log, { version: VERSION, ...result });
}

export function readDenials(env: Env, root: string): Denial[] {
  const strings = (list: unknown) => asArray(list).map(String);
  return readRecords(join(repositoryFolder(env, root), DENIALS))
    .filter(({ version }) => version === VERSION)
    .map(({ trees, checks }) => ({ trees: strings(trees), checks: strings(checks) }));
}

export function keepDenial(env: Env, root: string, denial: Denial): void {
  appendRecord(join(repositoryFolder(env, root), DENIALS), { version: VERSION, ...denial });
}

function isResult(record: JsonObject): record is JsonObject & CheckResult {
  const { check, command, tree, status, by, at, failure } = record;
  return (
    [check, command, tree, by].every((field) => typeof field === "string") &&
    typeof at === "number" &&
    (status === "passed" || status === "failed") &&
    (failure === undefined || (isObject(failure) && Array.isArray(failure.names)))
  );
}
