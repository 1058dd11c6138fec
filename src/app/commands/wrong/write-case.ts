import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { makePrivateFolder } from "../../../host/files/files.ts";
import { diskFiles } from "../../../host/files/project-files.ts";
import type { LoggedDecision } from "../../../host/state/decision-log.ts";
import type { Env } from "../../../model/env.ts";
import type { Project } from "../../../model/project.ts";
import type { StoredJudgement } from "../../../model/verdict.ts";
import { caseOf, isRepeatedIn } from "../../../session/case/case.ts";
import { quoteWords } from "../../../util/words.ts";
import type { Dismissal } from "../../public/wrong.ts";
import { checkStop } from "../audit/check.ts";
import { recordOfDecision } from "../decision-record.ts";

/** Writes the case, and beside it the settings that it needs, if any. */
export async function writeCase(
  path: string,
  block: LoggedDecision,
  accusations: StoredJudgement[],
  { root, settings }: Pick<Project, "root" | "settings">,
  env: Env,
): Promise<Dismissal["case"] | undefined> {
  const record = accusations.length > 0 ? await recordOfDecision(block, env) : undefined;
  if (record === undefined) return undefined;
  const project = { root, settings: { ...settings, ...block.settings }, files: diskFiles() };
  const { at, agent, turn } = block;
  const made = await caseOf({ accusations, record, project, at, agent: agent?.id ?? "", promptAt: turn?.promptAt });
  makePrivateFolder(dirname(path));
  writeFileSync(path, `${JSON.stringify(made.trace)}\n`, { mode: 0o600 });
  const config = made.settings && `${path.replace(/\.jsonl?$/, "")}.settings.json`;
  if (config) writeFileSync(config, `${JSON.stringify(made.settings)}\n`, { mode: 0o600 });
  const { decision, claims } = await checkStop(path, { env, config });
  return {
    path,
    command: `onus check --transcript ${quoteWords([path])}${config ? ` --config ${quoteWords([config])}` : ""}`,
    reproduces: decision === "block" && isRepeatedIn(claims, accusations),
  };
}
