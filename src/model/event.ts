import type { Call, Step } from "./step.ts";

/** One hook call, in no harness's words. */
export type HookEvent = EventBody & {
  harness: string;
  /** From the payload, so never part of a path unless hashed. */
  sessionId?: string;
  /** Set when a subagent is acting. */
  agent?: { id: string; type?: string };
  cwd: string;
  /** The main agent's transcript. */
  transcriptPath?: string;
  at: number;
  /** Equal for two deliveries of one event, different for a later event with the same text. Absent: never a duplicate. */
  deliveryKey?: string;
  /** The payload cannot keep that promise, so only deliveries that overlap in time are taken for one event. */
  keyMayRecur?: boolean;
  /** The harness's id for the turn. It must stay the same when a stop is sent back. */
  turnId?: string;
  /** The harness takes no answer to it, so a finding can only be told. */
  cannotBlock?: boolean;
  /** What the payload shows, for the journal. */
  steps: Step[];
  /** Where a harness has no transcript file and hands its record over: the main agent's steps, then those of subagents. Never stored. */
  histories?: { agent: string; steps: Step[] }[];
};

export type EventBody =
  | { type: "session-start" }
  /** Notifications and our own feedback fire prompt hooks too: those are not `human`. */
  | { type: "prompt"; text: string; human: boolean }
  | { type: "before-tool"; call: Call; callId?: string }
  /** `call` is absent for a tool that says nothing about the project. */
  | { type: "after-tool"; call?: Call; callId?: string }
  /** `continued`: the harness says that a hook has already sent this turn back. */
  | { type: "stop"; message?: string; continued: boolean; agentTranscriptPath?: string }
  /** Only to be journalled. */
  | { type: "note" };

export type StopEvent = Extract<HookEvent, { type: "stop" }>;
