import type { Step } from "../model/step.ts";
import { shortHash } from "../util/hash.ts";
import { maskSecrets } from "../util/secrets.ts";

const LEAD_UP_STEPS = 8;
const EXCERPT = 200;

/**
 * Tells a reply from every other, and is the same in each file that a fork or resume copied it to. Ids alone will not
 * do, since publishing tools blank them, so the time, the words and the steps that led up to it count too.
 */
export class ReplyKeys {
  readonly #recent = new Map<string, Step[]>();
  readonly #upToMessage = new Map<string, Step[]>();

  note(step: Step, agent: string): void {
    if (step.type === "session" || step.type === "notice") return;
    const earlier = step.type === "prompt" ? [] : (this.#recent.get(agent) ?? []);
    const recent = [...earlier.slice(-LEAD_UP_STEPS), step];
    this.#recent.set(agent, recent);
    if (step.type === "message") this.#upToMessage.set(agent, recent);
  }

  /** A reply with neither id nor time cannot be known for a copy, so its key holds `session`. */
  keyOf(agent: string, text: string, session: string): string {
    const steps = this.#upToMessage.get(agent) ?? [];
    const last = steps.at(-1);
    const id = last?.type === "message" ? last.id : undefined;
    const scope = id === undefined && last?.at === undefined ? session : "";
    return shortHash(JSON.stringify([scope, id, last?.at, maskSecrets(text), steps.map(outline)]));
  }
}

function outline(step: Step): unknown {
  if (step.type === "prompt") return excerpt(step.text);
  if (step.type === "result") return [step.id, step.result.status];
  if (step.type !== "call") return step.type;
  const { id, call } = step;
  if (call.kind === "shell") return [id, call.cwd, excerpt(call.command)];
  return [id, call.kind === "edit" ? call.edits[0]?.path : call.kind];
}

/** Masked, as in an export, which must give the keys of its source. */
function excerpt(text: string): string {
  return maskSecrets(text.slice(0, 20 * EXCERPT)).slice(0, EXCERPT);
}
