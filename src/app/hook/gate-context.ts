import type { GateContext } from "../../gates/gate.ts";
import { diskFiles } from "../../host/files/project-files.ts";
import { findRoot } from "../../host/files/root.ts";
import { sessionSettings } from "../../host/settings/session-settings.ts";
import type { InForce } from "../../host/settings/snapshot.ts";
import { appendJournal, journalPath } from "../../host/state/journal.ts";
import { wrongMarks } from "../../host/state/wrong-marks.ts";
import type { SessionRecord } from "../../model/ledger.ts";
import type { Step } from "../../model/step.ts";
import { sessionInvestigations } from "../investigator/session.ts";
import type { Occurrence } from "./occurrence.ts";
import { printFault } from "./output.ts";

interface HookContext extends GateContext {
  /** The person's latest prompt, if the record can be read. Unlike `record`, it reports no fault. */
  prompt(): Promise<SessionRecord["prompt"]>;
}

export function gateContext(occurrence: Occurrence, { settings, checksApproved }: InForce): HookContext {
  const { event, harness, env, root, folder, faults } = occurrence;
  const unjournalled: Step[] = [];
  const readSession = async () =>
    (await import("../../session/live-record.ts")).liveRecord(event, harness, env, unjournalled);
  let session = once(readSession);
  const journal = (steps: Step[]) => {
    if (event.sessionId === undefined) unjournalled.push(...steps);
    else appendJournal(journalPath(env, event.harness, event.sessionId), steps);
    session = once(readSession);
  };
  const dismissed = (folder ? wrongMarks(folder) : []).flatMap(({ state, keys }) => (state === "accepted" ? keys : []));
  const context: HookContext = {
    settings,
    root,
    files: diskFiles(),
    async record(quietly) {
      const { record, notices } = await session();
      if (!quietly) faults.lines.push(...notices.filter((notice) => !faults.lines.includes(notice)));
      return record;
    },
    speller: async () => (await import("../../session/same-file.ts")).speller(root),
    prompt: async () => (await session().catch(() => undefined))?.record.prompt,
    live: once(async () => (await import("../../host/git/live.ts")).openWorkspace(root, env)),
    checks: async () => (await import("./check-host.ts")).checkHost(occurrence, checksApproved, journal),
    async projectAt(folder) {
      const other = findRoot(folder, env);
      if (other === root) return context;
      const { notices, ...inForce } = await sessionSettings(event, other, env);
      faults.lines.push(...notices);
      return gateContext({ ...occurrence, root: other }, inForce);
    },
    isDismissed: dismissed.length > 0 ? (key) => dismissed.includes(key) : undefined,
    memory:
      folder === undefined
        ? undefined
        : async () => (await import("../../host/state/session-memory.ts")).sessionMemory(folder),
    investigations:
      folder === undefined
        ? undefined
        : sessionInvestigations({ event, harness, env, root, folder, settings: settings.excuses, remark: printFault }),
  };
  return context;
}

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
