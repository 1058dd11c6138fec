import { existsSync } from "node:fs";
import { join } from "node:path";
import { sessionMemory } from "../../host/state/session-memory.ts";
import { sessionFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Entry } from "../../model/ledger.ts";
import type { Step } from "../../model/step.ts";
import type { BeyondJournal, JournalView } from "../harness.ts";
import { dataFolder, isInstalledNatively } from "./folders.ts";
import { NATIVE_EVENT_SEEN } from "./messages.ts";
import { backgroundResults } from "./terminals.ts";
import { transcriptSteps } from "./transcript.ts";

const UNTIL_NOW = Number.MAX_SAFE_INTEGER;

export async function beyondJournal(event: HookEvent, journal: JournalView, env: Env): Promise<BeyondJournal> {
  const written = await transcriptSteps(event.transcriptPath);
  const subagentFolder = join(dataFolder(event, env), "agent-transcripts", event.sessionId ?? "", "subagents");
  return {
    isSubagent: (id) => existsSync(join(subagentFolder, `${id}.jsonl`)),
    steps: [
      ...backgroundResults(journal.entries, dataFolder(event, env)),
      ...editorDiagnostics(written, event.at),
      ...unseenStart(journal, written),
      ...unseenCommands(journal, withoutComingCommand(written, event)),
      ...unseenFailures(event, env),
    ],
  };
}

function unseenStart({ sawStart, promptAt, entries }: JournalView, written: Step[]): Step[] {
  if (sawStart || promptAt !== undefined || written.length > 0) return [];
  return [gap((entries[0]?.start ?? UNTIL_NOW) - 1, "Onus did not see this conversation begin")];
}

/** The transcript may already hold the command that the hook is being asked about. */
function withoutComingCommand(written: Step[], event: HookEvent): Step[] {
  if (event.type !== "before-tool" || event.call.kind !== "shell") return written;
  const last = written.findLast((step) => step.type === "call");
  const isComing = last?.call.kind === "shell" && last.call.command === event.call.command;
  return isComing ? written.filter((step) => step !== last) : written;
}

/** Pairs the transcript's commands with the journal's, newest first. One that is left over ran unseen. */
function unseenCommands({ entries, promptAt }: JournalView, written: Step[]): Step[] {
  const runs = entries
    .filter((entry) => entry.type === "run")
    .map(({ command, start }) => [opening(command), start] as const);
  const paired = new Set<string>();
  let before = UNTIL_NOW;
  let turnEnd = UNTIL_NOW;
  for (const step of written.toReversed()) {
    if (step.type === "prompt") turnEnd = promptAt ?? UNTIL_NOW;
    before = Math.min(before, turnEnd);
    if (step.type !== "call" || step.call.kind !== "shell") continue;
    const sought = opening(step.call.command);
    const index = runs.findLastIndex(([words]) => words === sought);
    if (index < 0) {
      // Of several commands that begin alike, the unseen one may be the newest. An edit in between can give that away.
      const latest = !paired.has(sought) ? before : endsDifferently(entries, written) ? UNTIL_NOW : turnEnd;
      return [gap(latest - 1, "the transcript has commands that no hook reported")];
    }
    paired.add(sought);
    before = Math.min(before, runs.splice(index, 1)[0]?.[1] ?? UNTIL_NOW);
  }
  return [];
}

/** The transcript has a command after its last edit, and the journal has none. */
function endsDifferently(entries: Entry[], written: Step[]): boolean {
  const kinds = written.flatMap((step) => (step.type === "call" ? step.call.kind : []));
  const types = entries.map(({ type }) => type);
  return kinds.lastIndexOf("shell") > kinds.lastIndexOf("edit") && types.lastIndexOf("run") < types.lastIndexOf("edit");
}

/** The journal's copy of a command is clipped and masked, so only its first words are compared. */
function opening(command: string): string {
  const words = command.trim().slice(0, 100).split(/\s+/, 2);
  return words.join(" ").split(/[=:]/, 1).join("");
}

function unseenFailures({ harness, sessionId = "", cwd }: HookEvent, env: Env): Step[] {
  const memory = sessionMemory(sessionFolder(env, harness, sessionId));
  if (memory.recall(NATIVE_EVENT_SEEN) !== undefined || isInstalledNatively(cwd, env)) return [];
  const why = "Cursor reports failed commands only to its own hooks (run `onus install --agent cursor`)";
  return [{ type: "gap", at: UNTIL_NOW, why, readsSeen: true }];
}

/** The editor's diagnostics may be read without any hook firing. */
function editorDiagnostics(written: Step[], at: number): Step[] {
  const calls = written.flatMap((step) => (step.type === "call" ? step.call : []));
  const call = calls.findLast((made) => made.kind === "edit" || (made.kind === "tool" && made.name === "ReadLints"));
  return call?.kind === "tool" ? [{ type: "call", id: "diagnostics", call, at }] : [];
}

function gap(at: Entry["start"], why: string): Step {
  return { type: "gap", at, why };
}
