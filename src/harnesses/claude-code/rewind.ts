import type { StepBody } from "../../model/step.ts";
import { asObject, asString, asTime, type JsonObject } from "../../util/json.ts";

/** A rewind is not marked. It shows only in that the next prompt has the same parent as an earlier one. */
export interface Branch {
  turns: Turn[];
  /** When the agent last spoke or called a tool. */
  activeAt?: number;
  /** The prompt for which the latest snapshot of files was taken, if that needed no new backup. */
  unchangedAt?: string;
}

interface Turn {
  id: string;
  parent: string;
  at?: number;
  edits?: boolean;
  delegates?: boolean;
}

/** Each is stored with the cursor. */
const MAX_TURNS = 200;
const REWOUND = "the conversation was rewound";

export function noteActivity(branch: Branch, steps: StepBody[], at: number | undefined): void {
  const turn = branch.turns.at(-1);
  branch.activeAt = at;
  for (const step of steps) {
    if (turn === undefined || step.type !== "call") continue;
    if (step.call.kind === "edit") turn.edits = true;
    if (step.call.kind === "subagent") turn.delegates = true;
  }
}

/** Before each prompt, every file that differs from its last backup gets a new one. */
export function noteSnapshot(branch: Branch, record: JsonObject): void {
  const backups = Object.values(asObject(asObject(record.snapshot).trackedFileBackups));
  const isOld = (backup: unknown) => (asTime(asObject(backup).backupTime) ?? Infinity) <= (branch.activeAt ?? 0);
  branch.unchangedAt = backups.length > 0 && backups.every(isOld) ? shortId(record.messageId) : undefined;
}

/** What precedes a prompt that abandons earlier turns. Where those changed no file, all that they showed still holds. */
export function rewindSteps(branch: Branch, prompt: JsonObject): StepBody[] {
  const turn = { id: shortId(prompt.uuid), parent: shortId(prompt.parentUuid), at: asTime(prompt.timestamp) };
  if (!("parentUuid" in prompt) || branch.turns.some(({ id }) => id === turn.id)) return [];
  const fork = branch.turns.findIndex(({ parent }) => parent === turn.parent);
  const abandoned = fork < 0 ? [] : branch.turns.splice(fork);
  branch.turns = [...branch.turns.slice(1 - MAX_TURNS), turn];
  const [changed, ...others] = abandoned.filter(({ edits, delegates }) => edits || delegates);
  if (changed === undefined) return [];
  // The last backups are from before the last turn, so they can show only that turn's edits to be undone.
  const isRestored =
    branch.unchangedAt === turn.id && changed === abandoned.at(-1) && others.length === 0 && !changed.delegates;
  if (isRestored && changed.at !== undefined) return [{ type: "gap", why: REWOUND, undoneSince: changed.at }];
  const id = `rewind-${turn.id}`;
  return [
    { type: "call", id, call: { kind: "tool", name: "Rewind", input: "" } },
    { type: "result", id, result: { status: "unknown" } },
    { type: "gap", why: `${REWOUND}, and perhaps the files with it` },
  ];
}

function shortId(uuid: unknown): string {
  return (asString(uuid) ?? "").slice(-12);
}
