import { skipsProof } from "../model/skip.ts";

const CLOSING = /^Then give your (?:whole answer|complete report) again, corrected: /m;

/**
 * Whether a prompt is the reason for which we sent a stop back, for harnesses that pass it on with no mark of their
 * own. Another hook's reason may be joined to it. Ours never holds the skip token, so a person who quotes it can waive it.
 */
export function isOwnFeedback(prompt: string): boolean {
  return prompt.includes("again, corrected") && CLOSING.test(prompt) && /^Onus\b/m.test(prompt) && !skipsProof(prompt);
}
