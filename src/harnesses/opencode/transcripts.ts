import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { homeFolder } from "../../host/state/state-folder.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Step } from "../../model/step.ts";
import { asNumber, asObject, asString, type JsonObject } from "../../util/json.ts";
import { normalisePath } from "../../util/paths.ts";
import type { JournalView, RelatedFile, TranscriptFormat, Transcripts } from "../harness.ts";
import { messagesOf, stepsOf } from "./messages.ts";

const DATABASE = "opencode.db";
const EXPORT_FIRST =
  "OpenCode's database is not read. Audit what `opencode export ID > ID.json` writes (in version 2, `opencode session export`)";
const SESSION_ID = /^ses_\w{1,100}$/;

/** What `opencode export` and, in version 2, `opencode session export` print: one session as one record. */
export const exported: TranscriptFormat<null> = {
  id: "opencode",
  recognises: (records) =>
    records.some(({ info, messages }) => Array.isArray(messages) && SESSION_ID.test(asString(asObject(info).id) ?? "")),
  initialState: () => null,
  read: sessionSteps,
  related,
};

export const transcripts: Transcripts = {
  formats: [exported],
  merge: "journal",
  // Named so that an audit of this machine says what it leaves out.
  folders: (env) => [join(env.XDG_DATA_HOME || join(homeFolder(env), ".local/share"), "opencode", DATABASE)],
  refusal: (path) => (basename(path) === DATABASE ? EXPORT_FIRST : undefined),
  beyondJournal: async (event, journal) => ({
    steps: [...unseenStart(event, journal), ...takenBack(event, journal)],
    isSubagent: () => false,
  }),
};

function sessionSteps({ info, messages }: JsonObject): Step[] {
  const { id, directory, location, time, agent, parentID } = asObject(info);
  const folder = asString(directory) ?? asString(asObject(location).directory);
  const cwd = folder && normalisePath(folder);
  const all = messagesOf(messages);
  const agentType = parentID ? asString(agent ?? all[0]?.info.agent) : undefined;
  return [
    { type: "session", id: asString(id), cwd, agentType, at: asNumber(asObject(time).created) },
    ...stepsOf(all, cwd ?? ""),
  ];
}

/** A subagent is a session of its own. Its export is looked for under its id, beside its parent's. */
function related(path: string, [record = {}]: JsonObject[]): RelatedFile[] {
  const beside = (id: string) => join(dirname(path), `${id}.json`);
  const { id, parentID } = asObject(record.info);
  if (typeof parentID === "string" && SESSION_ID.test(parentID)) {
    return [{ relation: "parent", path: beside(parentID), agent: asString(id) ?? "subagent" }];
  }
  const tasks = sessionSteps(record).flatMap((step) => (step.type === "result" && step.result.task) || []);
  return [...new Set(tasks)]
    .filter((agent) => SESSION_ID.test(agent) && existsSync(beside(agent)))
    .map((agent) => ({ relation: "subagent", path: beside(agent), agent }));
}

/** The session is older than the install, or a fork. */
function unseenStart({ at, histories }: HookEvent, { sawStart, promptAt = at, entries }: JournalView): Step[] {
  const firstSeen = Math.min(entries[0]?.start ?? at, promptAt, histories?.[0]?.steps[0]?.at ?? at);
  return sawStart ? [] : [{ type: "gap", at: firstSeen - 1, why: "Onus did not see this session begin" }];
}

/** The person may have undone what the journal holds and the history does not, files and all. */
function takenBack({ histories = [] }: HookEvent, { entries }: JournalView): Step[] {
  return histories.flatMap(({ agent, steps }): Step[] => {
    const kept = new Set(steps.flatMap((step) => (step.type === "call" ? step.id : [])));
    const lost = entries.findLast(
      (entry) =>
        entry.agent === agent &&
        (entry.type === "edit" || (entry.type === "run" && entry.by !== "onus")) &&
        !kept.has(entry.id),
    );
    const why = "the session's history no longer holds some of its steps";
    return lost ? [{ type: "gap", at: (lost.end ?? lost.start) + 1, why, readsSeen: true }] : [];
  });
}
