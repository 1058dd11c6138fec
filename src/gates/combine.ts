import type { Decision, Finding } from "../model/decision.ts";
import type { HookEvent } from "../model/event.ts";
import type { Action } from "../model/settings.ts";
import { withoutSkipToken } from "../model/skip.ts";

export interface Occasion {
  mode: Action;
  type: HookEvent["type"];
  /** This turn has already been sent back as often as the settings allow. */
  capReached?: boolean;
  subagent?: boolean;
  /** The harness takes no answer to this event. */
  cannotBlock?: boolean;
  /** Our own state is failing, and our own failure never blocks. */
  degraded?: boolean;
}

export const ALLOW: Decision = { action: "allow", reason: "", notice: "", advice: "" };

const ANSWER_AGAIN = "Then give your whole answer again, corrected: your next reply replaces the last one.";
const REPORT_AGAIN =
  "Then give your complete report again, corrected: only your next reply reaches the agent that started you.";

/** One decision, and one message, from the findings of all gates. */
export function combine(findings: Finding[], occasion: Occasion): Decision {
  if (occasion.mode === "off") return ALLOW;
  const having = (...actions: Finding["action"][]) => findings.filter(({ action }) => actions.includes(action));
  const objections = having("block", "ask");
  const holds = objections.length > 0 && mayHold(occasion);
  const notices = [...(holds || objections.length === 0 ? [] : notHeld(objections, occasion)), forUser(having("warn"))];
  return {
    action: holds ? (having("block").length > 0 || occasion.type === "stop" ? "block" : "ask") : "allow",
    reason: holds ? reasonFor(objections, occasion) : "",
    notice: signed(notices.filter(Boolean).join(" ")),
    advice: signed(forAgent(having("advise"))),
  };
}

/** Names the speaker once, since a harness shows the words of all hooks alike. */
export function signed(text: string): string {
  return withoutSkipToken(text === "" || /^Onus\b/.test(text) ? text : `Onus: ${text}`);
}

/** The last line of every block. */
export function wayOut(id: string): string {
  return `Block ${id}. For the user only: if it is wrong, run \`onus wrong ${id}\` once the agent has stopped.`;
}

function mayHold({ mode, type, capReached, cannotBlock, degraded }: Occasion): boolean {
  if (mode !== "block" || degraded || cannotBlock) return false;
  return type === "before-tool" || (type === "stop" && !capReached);
}

function notHeld(objections: Finding[], { mode, capReached }: Occasion): string[] {
  if (!capReached) return [mode === "warn" ? "Not blocked (warn mode)." : "Not blocked.", forUser(objections)];
  const claims = forUser(objections.filter(({ gate }) => gate === "claims"));
  const others = forUser(objections.filter(({ gate }) => gate !== "claims"));
  return ["The block limit is reached, so the turn ends.", others, claims && `Still unbacked: ${claims}`];
}

function reasonFor(objections: Finding[], { type, subagent }: Occasion): string {
  const closing = subagent ? REPORT_AGAIN : ANSWER_AGAIN;
  return signed(type === "stop" ? `${forAgent(objections)}\n\n${closing}` : forAgent(objections));
}

function forAgent(findings: Finding[]): string {
  return distinct(findings.map((finding) => finding.forAgent)).join("\n\n");
}

function forUser(findings: Finding[]): string {
  return distinct(findings.map((finding) => finding.forUser.replace(/^Onus: /, ""))).join(" ");
}

function distinct(texts: string[]): string[] {
  return [...new Set(texts.map((text) => text.trim()))].filter(Boolean);
}
