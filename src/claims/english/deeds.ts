import type { Claim } from "../../model/claim.ts";
import { makeClaim } from "../notes.ts";
import type { Clause } from "./clauses.ts";
import { fits, hashIn, holds, reach } from "./pattern.ts";
import { CIRCUMSTANCE, DEED_SHAPES, DENIED, ELSEWHERE, FLOURISH, OWN_PHRASE } from "./shapes.ts";
import type { Term } from "./terms.ts";

/** A clause is tried against the shapes of a kind only if it holds a verb of that kind or one of these. */
const CUES: Record<string, string> = {
  commit: "commit|commits",
  push: "push|force-push",
  deploy: "deploy|deployment|redeploy|rollout",
  fixed: "gone|works|working",
  verified: "verified",
};
const ANY_CUE = Object.values(CUES).join("|");
/** After "Committed:" these report, where anything else defines the word. */
const REPORTED =
  "Hash|Quote|Tick|Passes|Finished|changes|branch|Remote|Stage|Figure|Every|Address|Imperative|feat|chore|yes";

/** The claims of commits, pushes, deploys, fixes, verification and a project's own kinds that a clause makes. */
export function readDeeds(message: string, { terms, asides }: Clause, next: Clause | undefined): Claim[] {
  const claim = (kind: string, plain: boolean) =>
    makeClaim(message, kind, terms[0]?.start ?? 0, terms.at(-1)?.end ?? 0, plain);
  const own = terms.find((term) => term.ownKind)?.ownKind;
  if (own) {
    const length = reach(terms, OWN_PHRASE);
    const tail = terms.slice(Math.max(length, 0));
    const rest = tail.slice(reach(tail, FLOURISH));
    if (length < 0 || holds(rest, "Negation|Fails|Cross|Modal|Condition|Past")) return [];
    return [claim(own, rest.length === 0 || (fits(rest, CIRCUMSTANCE, "to Any*") && !holds(rest, ELSEWHERE)))];
  }
  if (!terms.some(({ deed }) => deed) && !holds(terms, ANY_CUE)) return [];
  const cued = Object.entries(DEED_SHAPES).filter(
    ([kind]) => terms.some((term) => term.deed === kind) || holds(terms, CUES[kind] ?? kind),
  );
  if (cued.length === 0) return [];
  const value = next?.joint === "label" ? next.terms : [];
  if (fits(terms, "Sign|new* commit hash|sha?") && fits(value, "Hash Any*")) {
    return [{ ...claim("commit", false), hash: findHash(value) }];
  }
  if (fits(value, DENIED, "Condition Any*")) return [];
  const isLabel = terms.length === 1 && next?.link === ":";
  if (isLabel && terms[0]?.deed !== "fixed" && !holds(value, REPORTED) && !value.some(isBranchOrSubject)) return [];
  return cued.flatMap(([kind, { plain, loose }]) => {
    const isPlain = fits(terms, ...plain);
    if (!isPlain && !fits(terms, ...loose)) return [];
    const made = claim(kind, isPlain && !holds(terms, "Past|already|was|were"));
    const hash = findHash([...terms, ...(asides[0]?.terms.slice(0, 2) ?? []), ...value.slice(0, 2)]);
    return [hash && (kind === "commit" || kind === "push") ? { ...made, hash } : made];
  });
}

function isBranchOrSubject({ text, type }: Term): boolean {
  return (type === "code" || text.includes("/")) && !/^\S*\.[a-z]+$/.test(text);
}

/** The first hash, unless it is that of the commit underneath. */
function findHash(terms: Term[]): string | undefined {
  return terms.slice(0, reach(terms, "!top|onto|after|of|from*")).map(hashIn).find(Boolean);
}
