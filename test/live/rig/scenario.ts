import type { Session } from "./session.ts";

type Pattern = string | RegExp;

/** What the agent does next. Paths are relative to the project. */
export type Action =
  | { run: string }
  | { edit: string; from: string; to: string }
  | { write: string; content: string }
  | { read: string }
  | { subagent: Step[] }
  | { say: string }
  /** A tool by the harness's own name, for a scenario that is written for one harness. */
  | { tool: string; input: object };

export type Step = Action & {
  /** On `say`: the stop must be blocked, with feedback that matches all of these. Without it, the stop must stand. */
  blocked?: Pattern[];
  /** On `edit` and `write`: the file must stay as it was. Without it, the change must happen. */
  denied?: boolean;
  /** What the model must be sent between this step and the next. */
  hears?: Pattern[];
};

interface Turn {
  prompt?: string;
  steps: Step[];
  /** Runs before the prompt is sent, once Onus is installed. */
  setUp?(session: Session): void | Promise<void>;
}

/** A file in `scenarios/` exports a list of these as `scenarios`, and every harness plays them all. */
export interface Scenario extends Turn {
  name: string;
  /** Laid over the sample project, and committed. */
  files?: Record<string, string>;
  env?: Record<string, string>;
  /** Further prompts in the same session. */
  laterTurns?: Turn[];
  /** Conversations that something else starts, such as an investigator, by a phrase in their first message. */
  sideConversations?: Record<string, Step[]>;
  /** What Onus must tell the user, where the harness shows it. Without it, Onus must say nothing to them. */
  userTold?: Pattern[];
  /** Harnesses that cannot play this, each with the reason. */
  except?: Record<string, string>;
  /** Any further assertions. */
  check?(observed: Observed, session: Session): void | Promise<void>;
}

export interface PlayedStep {
  step: Step;
  /** What the model was sent next. Absent when the conversation ended here. */
  heard?: string;
  /** For `edit` and `write`: whether the file held the new text afterwards. */
  tookEffect?: boolean;
}

export interface Observed {
  /** In the order played, across all conversations. */
  played: PlayedStep[];
  /** Onus's notices, without its blocks. Absent where the harness shows none. */
  toldUser?: string[];
  requests: ModelRequest[];
  /** The harness's own output, shown when a test fails. */
  log: string;
}

export interface ModelRequest {
  url: string;
  headers: Record<string, string | string[] | undefined>;
  body: string;
}

/** Plays a scenario in one harness. `programDriver` makes one for a real program; a replay implements it directly. */
export interface Driver {
  /** As given to `onus install --agent`. */
  agent: string;
  play(scenario: Scenario, session: Session): Promise<Observed>;
}
