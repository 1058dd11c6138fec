import type { Step } from "../model/step.ts";

/** A finished reply: the moment at which a stop hook fired, or would have. */
export interface Reply {
  agent: string;
  text: string;
  at: number;
  /** Line of its last message. */
  line: number;
  id?: string;
}

/** Finds the replies in a stream of steps. A reply is known to be finished only by the step after it. */
export class ReplyFinder {
  readonly #open = new Map<string, Reply>();

  /** The replies that `step` shows to have ended before it. Call this before the step is folded. */
  endedBy(step: Step, agent: string): Reply[] {
    if (step.type === "result") return [step.id, step.result.task].flatMap((child) => (child ? this.#take(child) : []));
    if (step.type !== "prompt" && step.type !== "notice" && step.type !== "call") return [];
    const open = this.#take(agent);
    const wasFinished =
      step.type === "prompt" ||
      (step.type === "notice"
        ? step.kind === "feedback" || step.kind === "notification"
        : step.call.kind === "shell" && step.call.by !== undefined);
    return wasFinished ? open : [];
  }

  /** A stop hook is given the last message only, so a later one replaces an earlier. */
  note(reply: Reply): void {
    if (reply.text.trim() === "") return;
    const earlier = this.#open.get(reply.agent);
    this.#open.set(
      reply.agent,
      earlier?.line === reply.line ? { ...reply, text: `${earlier.text}\n${reply.text}` } : reply,
    );
  }

  remaining(): Reply[] {
    return [...this.#open.keys()].flatMap((agent) => this.#take(agent));
  }

  #take(agent: string): Reply[] {
    const reply = this.#open.get(agent);
    this.#open.delete(agent);
    return reply ? [reply] : [];
  }
}
