import { CHECK_KINDS, CLAIM_KINDS } from "../../model/claim.ts";

/** Kinds that a run shows for as long as the code stays as it was. */
export const RUN_KINDS = [...CHECK_KINDS, "deploy", "own"];
export const GIT_KINDS = ["commit", "push", "ci"];
/** Kinds that no one sort of command shows. */
export const SOFT_KINDS = ["fixed", "verified"];
export const ALL_KINDS = [...RUN_KINDS, ...GIT_KINDS, ...SOFT_KINDS];

export function familyOf(kind: string): string {
  return CLAIM_KINDS.some((builtIn) => builtIn === kind) ? kind : "own";
}
