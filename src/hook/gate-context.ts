import type { InForce } from "../config/snapshot.ts";
import type { GateContext } from "../gates/gate.ts";
import { sessionInvestigations } from "../investigate/session.ts";
import type { SessionRecord } from "../model/ledger.ts";
import type { Step } from "../model/step.ts";
import { appendJournal, journalPath } from "../store/journal.ts";
import { diskFiles } from "../workspace/project-files.ts";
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
    (await import("../session/live-record.ts")).liveRecord(event, harness, env, unjournalled);
  let session = once(readSession);
  const journal = (steps: Step[]) => {
    if (event.sessionId === undefined) unjournalled.push(...steps);
    else appendJournal(journalPath(env, event.harness, event.sessionId), steps);
    session = once(readSession);
  };
  return {
    settings,
    root,
    files: diskFiles(),
    async record() {
      const { record, notices } = await session();
      faults.lines.push(...notices.filter((notice) => !faults.lines.includes(notice)));
      return record;
    },
    prompt: async () => (await session().catch(() => undefined))?.record.prompt,
    live: once(async () => (await import("../workspace/live.ts")).openWorkspace(root, env)),
    checks: async () => (await import("./check-host.ts")).checkHost(occurrence, checksApproved, journal),
    investigations:
      folder === undefined
        ? undefined
        : sessionInvestigations({ event, harness, env, root, folder, settings: settings.excuses, remark: printFault }),
  };
}

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
