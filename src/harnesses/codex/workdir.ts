import { asObject, asString, parseJson } from "../../util/json.ts";
import { maskSecrets } from "../../util/secrets.ts";
import { lastRecords } from "../transcript-tail.ts";
import { commandsIn } from "./scripts.ts";
import { folderOf } from "./tools.ts";

const RECENT_RECORDS = 40;

/** Where a command is about to run, going by the model's call in the rollout. Empty when a script computes that. */
export function workdirOf(command: string, cwd: string, rollout: string | undefined): string {
  const calls = (lastRecords(rollout, RECENT_RECORDS) ?? []).map(({ payload }) => asObject(payload)).reverse();
  for (const { name, input, arguments: text } of calls) {
    const direct = asObject(parseJson(asString(text) ?? ""));
    if (direct.cmd === command) return folderOf(direct.workdir, cwd);
    if (name !== "exec" || typeof input !== "string") continue;
    const named = commandsIn(input, "", undefined).find((scripted) => scripted.command === maskSecrets(command))?.cwd;
    return named || !input.includes("workdir") ? folderOf(named, cwd) : "";
  }
  return cwd;
}
