import { entriesOf, type Ledger } from "../evidence/ledger/ledger.ts";
import { readOutputFile } from "../host/files/regular-file.ts";
import { IN_SCRIPT } from "../model/step.ts";

/**
 * A command that was read from a script lacks the id by which our hook saw it. The journal's copy takes the id of the
 * first like command whose script ended after it, so that the two are joined and its fingerprint is kept.
 */
export function pairScriptedRuns(main: Ledger, journal: Ledger): void {
  const written = entriesOf(main, readOutputFile);
  const scripted = written.filter(({ id }) => id.includes(IN_SCRIPT));
  if (scripted.length === 0) return;
  const ids = new Set(written.map(({ id }) => id));
  for (const seen of entriesOf(journal, readOutputFile)) {
    if (seen.type !== "run" || seen.agent !== "" || ids.has(seen.id)) continue;
    const index = scripted.findIndex(
      (entry) => entry.type === "run" && entry.command === seen.command && (entry.end ?? 0) >= seen.start,
    );
    if (index >= 0) seen.id = scripted.splice(index, 1)[0]?.id ?? seen.id;
  }
}
