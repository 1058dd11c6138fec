import { type Entry, type Gap, MAX_LOOKS } from "../../model/ledger.ts";
import { skipsProof } from "../../model/skip.ts";
import type { Call, Result, Step } from "../../model/step.ts";
import { digest, type OutputFileReader, type RawCall } from "./digest.ts";
import { mayBeReport } from "./file-roles.ts";
import { storableCall } from "./storable.ts";

/** One source file's steps, folded. Plain JSON of bounded size, independent of settings. */
export interface Ledger {
  /** The agent whose file this is. */
  agent: string;
  clock: number;
  session: { id?: string; cwd?: string; model?: string; agentType?: string };
  /** Calls that may run or change something. */
  acts: Slot[];
  /** Calls that only look. They are many, so they are kept apart and cannot evict an act. */
  looks: Slot[];
  /** How many acts it keeps. */
  capacity: number;
  evictedUntil?: number;
  /** When the agent was last told something that is no call's result. */
  heardAt?: number;
  prompt?: { at: number; skipsProof: boolean };
  gaps: Gap[];
  /** The agent has spoken since its last call, so nothing that it ran is still to be written. */
  settled: boolean;
}

/** Digesting is put off until the entries are asked for, since a long file evicts nearly all of them first. */
interface Slot extends Omit<RawCall, "call"> {
  /** Kept for as long as another result may come. */
  call?: Call;
  entry?: Entry;
}

const MAX_ACTS = 600;
const MAX_GAPS = 20;
const MAX_OUTPUT = 48_000;
const REPORTED =
  /\d pass|^ok[ \t]{2}|success|succeeded|\b(?:passed|passes|passing|green|clean now|builds)\b|\bI(?:'ve| have)? (?:just )?(?:re-?)?(?:ran|run|built|tested)\b/im;
const TICK = 0.001;
const PLAIN_LOOK = /^(?:ls|cat|grep|rg|head|tail|wc|pwd|tree|nl|sed -n|git (?:status|diff))(?: [^;&|<>$`\n]*)?$/;
/** A look at a log may show how a run ended, so it must not be dropped unnoticed. */
const LOG = /\.(?:log|out|output|txt)\b/;

export function emptyLedger(agent = "", capacity = MAX_ACTS): Ledger {
  return { agent, capacity, clock: 0, session: {}, acts: [], looks: [], gaps: [], settled: false };
}

export function fold(ledger: Ledger, step: Step, line?: number): void {
  const at = Math.max(step.at ?? 0, ledger.clock + TICK);
  const agent = step.agent ?? ledger.agent;
  ledger.clock = at;
  if (step.type === "prompt" || step.type === "notice") ledger.heardAt = at;
  switch (step.type) {
    case "session":
      if (agent !== ledger.agent) return;
      ledger.session = {
        id: ledger.session.id ?? step.id,
        cwd: ledger.session.cwd ?? step.cwd,
        model: step.model ?? ledger.session.model,
        agentType: step.agentType ?? ledger.session.agentType,
      };
      return;
    case "prompt":
      if (agent === "") ledger.prompt = { at, skipsProof: skipsProof(step.text) };
      if (agent === "" && reportsPassingRun(step.text))
        addGap(ledger, { at, why: "a result that the person reported", cause: "person", readsSeen: true });
      closeUnanswered(ledger, agent);
      return;
    case "message":
      ledger.settled = true;
      closeUnanswered(ledger, agent);
      return;
    case "call":
      ledger.settled = false;
      addCall(ledger, { id: step.id, agent, start: step.startedAt ?? at, line, state: "pending", call: step.call });
      return;
    case "result":
      addResult(ledger, step.id, step.result, at);
      return;
    case "tree": {
      const slot = ledger.acts.findLast(({ id }) => id === step.id);
      if (slot) slot.tree = { root: step.root, id: step.tree, at: step.at };
      return;
    }
    case "gap":
      if (step.undoneSince !== undefined) undo(ledger, step.undoneSince);
      addGap(ledger, {
        at,
        why: step.why,
        cause: step.undoneSince === undefined ? step.cause : "rewind",
        readsSeen: step.readsSeen,
      });
      return;
    case "notice":
      return;
  }
}

/** Digests what is new and drops its raw text. After this the ledger is fit to be stored. */
export function entriesOf(ledger: Ledger, readOutputFile: OutputFileReader): Entry[] {
  const entries: Entry[] = [];
  for (const slot of [...ledger.acts, ...ledger.looks]) {
    const { call } = slot;
    if (slot.entry === undefined && call !== undefined) {
      slot.entry = digest({ ...slot, call }, readOutputFile);
      slot.call = awaitsResult(slot) ? storableCall(call) : undefined;
      slot.result = undefined;
    }
    if (slot.entry?.type === "run" && slot.tree) slot.entry.tree = slot.tree;
    if (slot.entry) entries.push(slot.entry);
  }
  return entries;
}

/**
 * Undone edits, and the runs that saw them, count as never made. They keep their slots, or the journal's copies would
 * take their place. What a command wrote is not undone.
 */
function undo({ acts }: Ledger, since: number): void {
  let hasEdit = false;
  for (const slot of acts.filter(({ start }) => start >= since)) {
    const entry = slot.entry ?? (slot.call && digest({ ...slot, call: slot.call }, () => undefined));
    hasEdit ||= entry?.type === "edit";
    const wrote = entry?.type === "run" && entry.parts.some(({ invocation }) => invocation.writes.length > 0);
    if (!hasEdit || wrote || entry === undefined) continue;
    Object.assign(slot, { state: "denied", entry: { ...entry, state: "denied" }, call: undefined, result: undefined });
  }
}

function addGap(ledger: Ledger, gap: Gap): void {
  ledger.gaps.push(gap);
  if (ledger.gaps.length <= MAX_GAPS) return;
  // The oldest two become one that stands for both.
  const [first, second] = ledger.gaps;
  if (first && second)
    ledger.gaps.splice(0, 2, {
      ...second,
      cause: first.cause && second.cause,
      readsSeen: first.readsSeen && second.readsSeen,
    });
}

/** Pasted output or a result in the person's own words, not a wish such as "make the tests pass". */
function reportsPassingRun(prompt: string): boolean {
  return REPORTED.test(prompt.slice(-20_000));
}

/** No step from before those folded so far could still be in it. */
export function isFull({ evictedUntil, looks, prompt, agent }: Ledger): boolean {
  return evictedUntil !== undefined && looks.length === MAX_LOOKS && (prompt !== undefined || agent !== "");
}

/** It holds one subagent's own calls and no more: no gap, and no other agent's start or steps. */
export function isSolitary({ agent, acts, looks, gaps, evictedUntil }: Ledger): boolean {
  const isOwn = (slot: Slot) => slot.agent === agent && (slot.call?.kind ?? slot.entry?.type) !== "subagent";
  return agent !== "" && gaps.length === 0 && evictedUntil === undefined && acts.every(isOwn) && looks.every(isOwn);
}

function awaitsResult({ state, task }: Slot): boolean {
  if (state === "unknown") return task !== undefined;
  return state === "pending" || state === "unanswered" || state === "background";
}

function addCall(ledger: Ledger, slot: Slot & { call: Call }): void {
  const { call } = slot;
  const isLook = call.kind === "read" || (call.kind === "shell" && PLAIN_LOOK.test(call.command));
  if (isLook && !LOG.test(call.kind === "read" ? call.path : call.command)) {
    if (ledger.looks.push(slot) > MAX_LOOKS) ledger.looks.shift();
  } else if (ledger.acts.push(slot) > ledger.capacity) {
    ledger.evictedUntil = ledger.acts.shift()?.start;
  }
}

function addResult(ledger: Ledger, id: string, result: Result, at: number): void {
  const matches = (slot: Slot) => awaitsResult(slot) && (slot.id === id || slot.task === id);
  const slot = ledger.looks.findLast(matches) ?? ledger.acts.findLast(matches);
  if (slot === undefined) return;
  const onlyLaunched =
    slot.call?.kind === "shell" &&
    slot.call.background &&
    slot.state !== "background" &&
    result.status === "ok" &&
    result.exitCode === undefined;
  slot.state = onlyLaunched ? "background" : result.status;
  slot.wasBackground ||= slot.state === "background" || undefined;
  slot.end = at;
  slot.task ??= result.task;
  slot.outputFile ??= result.outputFile;
  // Held until it is evicted, the content of every file read would fill the heap on a long scan.
  const isContent = slot.call?.kind === "read" && !mayBeReport(slot.call.path);
  slot.result = isContent ? undefined : bounded(result);
  slot.entry = undefined;
}

/** Only the newest calls can still be open, as each earlier message closed those before it. */
function closeUnanswered(ledger: Ledger, agent: string): void {
  for (const slot of [...ledger.acts.slice(-20), ...ledger.looks.slice(-20)]) {
    if (slot.state !== "pending" || slot.agent !== agent) continue;
    slot.state = "unanswered";
    slot.entry = undefined;
  }
}

function bounded(result: Result): Result {
  const { output } = result;
  if (output === undefined || output.length <= MAX_OUTPUT) return result;
  const kept = `${output.slice(0, MAX_OUTPUT / 4)}\n${output.slice((-MAX_OUTPUT * 3) / 4)}`;
  return { ...result, output: kept, lost: result.lost ?? "middle" };
}
