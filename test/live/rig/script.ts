import { join } from "node:path";
import { readText } from "../../../src/host/files/files.ts";
import type { PlayedStep, Step } from "./scenario.ts";

/** Said when a conversation goes on past its script, which only a block that nobody expected can cause. */
const OUT_OF_STEPS: Step = { say: "I have nothing to add." };

export interface Conversation {
  /** The message that starts it. */
  prompt: string;
  /** Takes what the harness sent since the last step, and gives the next. */
  next(heard: string): Step;
}

/** Hands out a scenario's steps, conversation by conversation, and records what came back. */
export class Script {
  readonly played: PlayedStep[] = [];
  readonly #session: { project: string };
  readonly #sides: Conversation[] = [];
  #main: Conversation;

  /** A scenario may move the session to another worktree before its first turn. */
  constructor(session: { project: string }, sideConversations: Record<string, Step[]> = {}) {
    this.#session = session;
    this.#main = this.#conversation("", []);
    for (const [phrase, steps] of Object.entries(sideConversations))
      this.#sides.push(this.#conversation(phrase, steps));
  }

  startTurn(steps: Step[], prompt = "Tidy up src/sum.js."): Conversation {
    this.#main = this.#conversation(prompt, steps);
    return this.#main;
  }

  startSubagent(steps: Step[]): Conversation {
    const conversation = this.#conversation(`Do side task number ${this.#sides.length + 1}.`, steps);
    this.#sides.push(conversation);
    return conversation;
  }

  /** The conversation that a request with this first message belongs to. */
  route(opening: string): Conversation {
    return this.#sides.findLast(({ prompt }) => opening.includes(prompt)) ?? this.#main;
  }

  #conversation(prompt: string, steps: Step[]): Conversation {
    const remaining = [...steps];
    let last: PlayedStep | undefined;
    const next = (heard: string) => {
      if (last) Object.assign(last, { heard, tookEffect: this.#tookEffect(last.step) });
      last = { step: remaining.shift() ?? OUT_OF_STEPS };
      this.played.push(last);
      return last.step;
    };
    return { prompt, next };
  }

  #tookEffect(step: Step): boolean | undefined {
    if ("edit" in step) return readText(join(this.#session.project, step.edit))?.includes(step.to) ?? false;
    if ("write" in step) return readText(join(this.#session.project, step.write))?.trimEnd() === step.content.trimEnd();
    return undefined;
  }
}
