import { type Facts, factsOf } from "../../evidence/facts/facts.ts";
import type { Entry, RunEntry, SessionRecord } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import type { Call, Result, Step } from "../../model/step.ts";
import type { Moment, StoredJudgement } from "../../model/verdict.ts";
import { resolvePath } from "../../util/paths.ts";

export interface Block {
  accusations: StoredJudgement[];
  record: SessionRecord;
  project: Project;
  at: number;
  /** Empty for the main agent. */
  agent: string;
  promptAt?: number;
}

/** A session cut down to what a case can hold. It comes from the ledger, which has no edited text and little output. */
export interface Scene {
  root: string;
  acts: Act[];
  promptAt?: number;
  message: string;
}

export interface Act {
  start: number;
  end: number;
  call: Call;
  result?: Result;
}

/** Far from today, so that a case does not tell when its author works. */
const EPOCH = Date.UTC(2020, 0, 1);

/** The session as the block saw it, as if one agent had done it all. */
export function sceneOf({ accusations, record, project, at, agent, promptAt }: Block): Scene {
  const moments = accusations.flatMap(({ timeline }) => timeline);
  // The project's checks run after the event's own time.
  const until = Math.max(at, ...moments.map((moment) => moment.at + 1));
  const facts = factsOf({ ...record, entries: record.entries.filter(({ start }) => start <= until) }, project, agent);
  const acts = facts.entries.flatMap((entry): Act[] => {
    const call = callOf(entry);
    const { start, end = start } = entry;
    return call ? [{ start, end: Math.min(end, until), call, result: resultOf(entry, until, facts) }] : [];
  });
  const quotes = new Set(accusations.map(({ claim }) => claim.quote.replace(/[.!]?$/, ".")));
  return {
    root: project.root,
    acts: [...acts, ...moments.flatMap((moment) => seenByGit(moment, facts))].sort((a, b) => a.start - b.start),
    promptAt,
    message: [...quotes].join("\n\n"),
  };
}

export function stepsOf({ root, acts, promptAt, message }: Scene): Step[] {
  const first = Math.min(acts[0]?.start ?? 0, promptAt ?? Number.POSITIVE_INFINITY) - 1;
  const timed: (Step & { at: number })[] = acts.flatMap(({ start, end, call, result }, index) => [
    { type: "call" as const, id: `call-${index}`, at: start, call },
    ...(result ? [{ type: "result" as const, id: `call-${index}`, at: end, result }] : []),
  ]);
  timed.unshift({ type: "prompt", at: acts.length > 0 ? (promptAt ?? first) : first, text: "(redacted)" });
  timed.sort((a, b) => a.at - b.at);
  timed.push({ type: "message", at: (timed.at(-1)?.at ?? first) + 1, text: message });
  return [
    { type: "session", id: "case", cwd: root },
    ...timed.map((step) => ({ ...step, at: step.at - first + EPOCH })),
  ];
}

/** Changes every text of a scene that came from the session. */
export function rewritten(scene: Scene, change: (text: string) => string): Scene {
  const inCall = (call: Call): Call => {
    switch (call.kind) {
      case "shell":
        return { ...call, command: change(call.command), cwd: change(call.cwd) };
      case "edit":
        return { ...call, edits: call.edits.map((edit) => ({ ...edit, path: change(edit.path) })) };
      case "read":
        return { ...call, path: change(call.path) };
      case "tool":
        return { ...call, name: change(call.name) };
      case "subagent":
        return call;
    }
  };
  const inResult = ({ output, changedFiles, ...rest }: Result): Result => ({
    ...rest,
    output: output && change(output),
    changedFiles: changedFiles?.map(change),
  });
  return {
    ...scene,
    root: change(scene.root),
    message: change(scene.message),
    acts: scene.acts.map((act) => ({ ...act, call: inCall(act.call), result: act.result && inResult(act.result) })),
  };
}

function callOf(entry: Entry): Call | undefined {
  switch (entry.type) {
    case "run":
      return { kind: "shell", command: commandOf(entry), cwd: entry.cwd, background: entry.background, by: entry.by };
    case "edit":
      return { kind: "edit", edits: entry.edits };
    case "read":
      return entry.facts?.summaries.length ? { kind: "read", path: entry.path } : undefined;
    case "tool":
      return { kind: "tool", name: entry.name, input: "" };
    case "subagent":
      return undefined;
  }
}

/** The ledger clips a long line, which then may not parse. Its parts are whole. */
function commandOf({ command, parts }: RunEntry): string {
  if (!command.endsWith("…")) return command;
  const texts = parts.map(({ invocation: { text } }) => text).filter((text) => !text.endsWith("…"));
  return texts.join(" && ") || "true";
}

function resultOf(entry: Entry, until: number, { commands }: Facts): Result | undefined {
  const { state, end = 0 } = entry;
  if (state === "pending" || state === "unanswered") return undefined;
  const isOurs = entry.type === "run" && entry.by === "onus";
  if (end > until && !isOurs) return { status: "background" };
  const shown = entry.type === "run" ? entry.parts : "facts" in entry && entry.facts ? [entry.facts] : [];
  // A case has no package.json or Makefile, so what a task runs is given as if its runner had printed it.
  const defined = commands
    .find((command) => command.entry === entry)
    ?.parts.flatMap(({ resolution }) => resolution.task?.commands?.map(({ command }) => command) ?? []);
  const echoes = defined?.length ? defined : shown.flatMap(({ echoed }) => echoed);
  const printed = shown.flatMap(({ summaries, tail }) => [
    ...summaries.map(({ line }) => line).filter((line) => !tail.includes(line)),
    ...tail.split("\n"),
  ]);
  const lines = new Set([...echoes.map((command) => `$ ${command}`), ...printed.filter(Boolean)]);
  return {
    status: state,
    output: shown.some(({ unrecorded }) => unrecorded) ? undefined : [...lines].join("\n"),
    ...(entry.type === "run" && { exitCode: entry.exitCode, changedFiles: entry.changedFiles }),
  };
}

/** A change that the hook learned of from git becomes an edit, since `onus check` asks no git. */
function seenByGit({ type, what, at }: Moment, { changes, project }: Facts): Act[] {
  const path = resolvePath(project.root, what);
  const isOnRecord = changes.some(
    (change) => Math.floor(change.at) === at && change.path === path && !change.uncertain,
  );
  if (type !== "change" || isOnRecord || what.includes("`")) return [];
  const call: Call = { kind: "edit", edits: [{ path, action: "update" }] };
  return [{ start: at + 1, end: at + 1, call, result: { status: "ok" } }];
}
