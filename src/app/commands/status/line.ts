import { stateOf, type TreeState } from "../../../gates/checks/standing.ts";
import { findRoot } from "../../../host/files/root.ts";
import { openWorkspace } from "../../../host/git/live.ts";
import { mergedSettings } from "../../../host/settings/load.ts";
import { readSources } from "../../../host/settings/sources.ts";
import { readCheckResults } from "../../../host/state/check-results.ts";
import type { Env } from "../../../model/env.ts";
import type { Settings } from "../../../model/settings.ts";
import { messageOf } from "../../../util/errors.ts";
import { maskSecrets } from "../../../util/secrets.ts";
import { shortLine } from "../../../util/text.ts";
import type { Status } from "../../public/status.ts";

/** A status bar gives up on a slow command. A large tree is caught up with over several calls. */
const PATIENCE_MS = 1_500;
const MAX_COMMAND = 40;
const WORDS: Record<TreeState, string> = {
  green: "green on this tree",
  red: "red",
  changed: "changed since",
  not_run: "not run",
};

export function treeStatus(root: string, { checks, mode }: Settings, env: Env): Status["tree"] {
  const live = openWorkspace(root, env, PATIENCE_MS);
  const tree = live?.fingerprint();
  const prefix = mode === "block" ? "onus:" : `onus (${mode}):`;
  if (tree === undefined)
    return { state: "unknown", line: `${prefix} unknown (${live ? "git gave no answer" : "no git repository"})` };
  const { state, because } = stateOf(tree, checks, readCheckResults(env, root));
  const more = because.length > 1 ? ` +${because.length - 1}` : "";
  const named = because[0] ? ` (${shortLine(maskSecrets(because[0].command), MAX_COMMAND)}${more})` : "";
  return { state, line: `${prefix} ${WORDS[state]}${named}` };
}

/** The whole of `onus status --line`, which has a bundle of its own. A fault is a line too: a bar shows nothing else. */
export async function printLine(): Promise<void> {
  const { env } = process;
  try {
    const root = findRoot(process.cwd(), env);
    const { settings } = await mergedSettings(readSources({ root, env }));
    process.stdout.write(`${treeStatus(root, settings, env).line}\n`);
  } catch (error) {
    process.stdout.write(`onus: unknown (${shortLine(messageOf(error), 120)})\n`);
  }
}
