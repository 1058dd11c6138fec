import type { Claim } from "../../model/claim.ts";
import { makeClaim } from "../findings.ts";
import type { Clause } from "./clauses.ts";
import { describesSetUp, isDefinedTerm, reportsDeed } from "./deed-verbs.ts";
import { findHash, impliedDeed } from "./implied-deeds.ts";
import { isAsserted, isNegated } from "./mood.ts";
import { is } from "./terms.ts";

/** Claims of commits, pushes, deploys, fixes and verification, and of a project's own kinds. */
export function readDeeds(clauses: Clause[], index: number, message: string): Claim[] {
  const clause = clauses[index] as Clause;
  const { terms } = clause;
  const previous = clauses[index - 1]?.terms ?? [];
  const claims: Claim[] = [];
  for (const [at, term] of terms.entries()) {
    const deed =
      term.deed && reportsDeed(clause, at) && !isDefinedTerm(clause, clauses.slice(index + 1, index + 4))
        ? term.deed
        : undefined;
    const kind = term.ownKind ?? deed ?? impliedDeed(clauses, index, at, message);
    if (!kind) continue;
    const place = { at, last: at };
    if (!isAsserted(clause, place) || isNegated(terms, place)) continue;
    if (term.ownKind && terms.slice(at + 1, at + 4).some((word) => is(word, "negation", "fails", "cross"))) continue;
    // "not committed or pushed", "will be built and deployed".
    const isShared =
      at === 0 && (clause.joint === "list" || clause.joint === "comma") && previous.at(-1)?.text.endsWith("ed");
    if (isShared && previous.some((word) => is(word, "negation", "modal") || word.text === "be")) continue;
    if (isShared && !term.ownKind && describesSetUp(previous)) continue;
    const claim = makeClaim(message, kind, terms[0]?.start ?? term.start, terms.at(-1)?.end ?? term.end);
    const next = clauses[index + 1];
    const nearby = next && (next.joint === "aside" || next.joint === "label") ? next.terms.slice(0, 2) : [];
    const beforeBase = terms.findIndex(
      (word, after) => after > at && ["top", "onto", "after", "of", "from"].includes(word.text),
    );
    const hash = findHash(beforeBase < 0 ? [...terms, ...nearby] : terms.slice(0, beforeBase));
    claims.push(hash && (kind === "commit" || kind === "push") ? { ...claim, hash } : claim);
  }
  return claims;
}
