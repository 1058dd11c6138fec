import type { Finding } from "../model/decision.ts";
import type { StoredJudgement } from "../model/verdict.ts";
import { shortHash } from "../util/hash.ts";
import { maskSecrets } from "../util/secrets.ts";

const COMPARED = 1_000;
const DURATION = /[\d.]{1,12} ?m?s\b/g;

export function findingKey({ gate, forUser }: Finding): string {
  return keyOf([gate, forUser]);
}

/** The same rule against the same commands and files, however the claim is worded. Another failure is another accusation. */
export function accusationKey({ claim, rule = "", reason, timeline }: StoredJudgement): string {
  const failure = (outcome = "") => (reason?.startsWith("failed") ? outcome.replace(DURATION, "") : "");
  return keyOf([claim.kind, rule, ...timeline.flatMap(({ what, outcome }) => [what, failure(outcome)])]);
}

/** One key is made by the hook and its twin from the decision log, whose texts are masked and clipped. */
function keyOf(texts: string[]): string {
  return shortHash(JSON.stringify(texts.map((text) => maskSecrets(text).slice(0, COMPARED))));
}
