import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { readText } from "../../host/files/files.ts";
import { asObject, type JsonObject } from "../../util/json.ts";
import { isSamePath } from "../../util/paths.ts";
import { isOurCommand } from "../hook-command.ts";
import type { InstalledFile, Place, Problem } from "../installer.ts";
import { hookApprovals, userConfig } from "./approval.ts";
import { codexHome } from "./rollout-files.ts";

const REVIEW = 'Start `codex` and trust them when it says "Hooks need review".';
const UNAPPROVED = {
  untrusted: { words: "have not been trusted", fix: REVIEW },
  modified: { words: "have changed since they were trusted", fix: REVIEW },
  disabled: { words: "are switched off", fix: "Start `codex` and switch them on under /hooks." },
};

/** What the user's Codex settings hold against our hooks in this file. */
export function approvalObstacles({ scope, path }: InstalledFile, { env, root }: Place): Problem[] {
  const config = userConfig(env);
  const problems: Problem[] = [];
  if (asObject(config.features).hooks === false) {
    const fault = `Hooks are switched off under [features] in ${join(codexHome(env), "config.toml")}.`;
    problems.push({ fault, fix: "Remove `hooks = false`." });
  }
  if (scope === "project" && !isTrusted(root, asObject(config.projects))) {
    problems.push({ fault: `Codex does not trust ${root}.`, fix: "Start `codex` there and trust the folder." });
  }
  const approvals = hookApprovals(path, isOurCommand, env);
  for (const [status, { words, fix }] of Object.entries(UNAPPROVED)) {
    const events = approvals.filter((approval) => approval.status === status).map(({ event }) => event);
    if (events.length > 0) problems.push({ fault: `The hooks for ${events.join(", ")} ${words} in Codex.`, fix });
  }
  return problems;
}

/** A linked worktree has the trust of its main checkout, unless it has an entry of its own. */
function isTrusted(root: string, projects: JsonObject): boolean {
  const gitFolder = readText(join(root, ".git"))?.replace("gitdir:", "").trim();
  const folders = [root, realpathSync(root), ...(gitFolder ? [dirname(dirname(dirname(gitFolder)))] : [])];
  const entryOf = (folder: string) => Object.entries(projects).find(([path]) => isSamePath(path, folder))?.[1];
  return folders.map((folder) => asObject(entryOf(folder)).trust_level).find(Boolean) === "trusted";
}
