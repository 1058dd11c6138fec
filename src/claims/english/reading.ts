import type { Claim } from "../../model/claim.ts";
import type { Findings } from "../findings.ts";
import type { Predicate } from "./binding.ts";
import type { Clause } from "./clauses.ts";
import type { Mention } from "./mentions.ts";

/** What the lines around a sentence tell about it. */
export interface Setting {
  message: string;
  findings: Findings;
  /** Checks named just before, which "they" or "all green" can stand for. */
  antecedents: Mention[];
  /** It stands in a list of what passed, or behind a tick, so that naming a check claims it. */
  listed?: "commands" | "checks";
  /** It reports on CI. */
  ci: boolean;
}

/** One outcome of one check. */
export interface Report {
  outcome: Predicate["outcome"];
  mention: Mention;
  clause: Clause;
  predicate: Predicate;
  /** Its subject came from another clause. */
  borrowed: boolean;
}

export interface Reading {
  reports: Report[];
  /** Claims of deeds and of a project's own kinds. */
  deeds: Claim[];
  /** Checks that the sentence names and says nothing of. */
  open: Mention[];
  /** It ends inside a plan, a condition or somebody else's words. */
  unreal: boolean;
}
