import { rmSync } from "node:fs";
import { join } from "node:path";
import { isBystander, isData, isTestFile } from "../../evidence/ledger/file-roles.ts";
import { readText, replaceFile } from "../../host/files/files.ts";
import { settingsFiles } from "../../host/settings/sources.ts";
import { stateFolder } from "../../host/state/state-folder.ts";
import type { Settings } from "../../model/settings.ts";
import type { Step } from "../../model/step.ts";
import { shortHash } from "../../util/hash.ts";
import { isInside, relativeTo } from "../../util/paths.ts";
import { hasOpenInvestigation } from "../investigator/session.ts";
import type { Occurrence } from "./occurrence.ts";

/** The launcher finds a sieve by the session's id, so only an id that is a plain file name gets one. */
const PLAIN_ID = /^[\w-]{1,100}$/;

/**
 * Tells the launcher which of the turn's payloads need no Node. With no sieve, or one that is older than a settings file
 * that it lists, every payload gets here. So there is none between turns, nor while something waits to be told.
 */
export async function renewSieve(
  occurrence: Occurrence,
  settings: Settings | undefined,
  journalled: Step[],
): Promise<void> {
  const { event, harness, env, root, folder, faults } = occurrence;
  const { shapes } = await harness.hooks();
  const { sessionId = "", cwd } = event;
  if (!shapes || !folder || !PLAIN_ID.test(sessionId) || process.platform === "win32") return;
  const path = join(stateFolder(env), "sieves", sessionId);
  const isInTurn = event.type !== "stop" && event.type !== "session-start";
  if (!settings || !isInTurn || faults.lines.length > 0 || hasOpenInvestigation(env, folder))
    return rmSync(path, { force: true });
  const turn = { sessionId, cwd, settings, isEdited: changeSource(journalled, root) };
  const stamp = `# ${shortHash(JSON.stringify(turn))}\n`;
  if (event.type !== "prompt" && readText(path)?.startsWith(stamp)) return;
  const files = Object.values(settingsFiles({ root, env })).flatMap((file) => file || []);
  const { sieveScript } = await import("./sieve-script.ts");
  replaceFile(path, stamp + sieveScript(shapes, { ...turn, settingsFiles: files }));
}

function changeSource([first, second]: Step[], root: string): boolean {
  if (first?.type !== "call" || first.call.kind !== "edit" || second?.type !== "result") return false;
  const { status, edits = first.call.edits } = second.result;
  return edits.some(({ path, action, effect }) => {
    const name = relativeTo(root, path);
    const isSource = isInside(root, path) && !isBystander(name) && !isData(name) && !isTestFile(name);
    return status === "ok" && isSource && action === "update" && !effect?.cosmetic && !effect?.unmeasured;
  });
}
