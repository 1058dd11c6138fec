import type { Moment, StoredJudgement } from "../../model/verdict.ts";
import type * as Public from "../public/claim.ts";
import { present } from "./present.ts";

export function publicClaim(claim: StoredJudgement["claim"]): Public.Claim {
  const { kind, quote, span, plain, breadth, targets, command, qualified, anyCheck, hash } = claim;
  const count =
    claim.count && present({ passed: claim.count.passed, total: claim.count.total, onlyNew: claim.count.onlyNew });
  return present({ kind, quote, span, plain, breadth, targets, command, count, qualified, anyCheck, hash });
}

export function publicMoment({ type, what, at, line, outcome }: Moment): Public.Moment {
  return present({ type, what, at, line, outcome });
}
