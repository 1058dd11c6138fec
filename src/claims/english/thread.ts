import type { Claim } from "../../model/claim.ts";
import { type Footing, type Notes, weakest } from "../notes.ts";
import type { Mention } from "./mentions.ts";

/** What the lines around a sentence tell about it. */
export interface Surroundings {
  message: string;
  notes: Notes;
  footing: Footing;
  /** Checks named just before, which "they" or "all green" can stand for. */
  named: Mention[];
  /** It stands in a list of what passed or of what was run, so that naming a check, or a command, claims it. */
  listed?: "checks" | "commands";
  /** It reports on CI. */
  ci: boolean;
}

/** What one clause hands to the next, and a sentence to the lines under it. */
export interface Thread extends Pick<Surroundings, "footing" | "named" | "listed"> {
  around: Surroundings;
  /** The sentence speaks of a pull request or of CI, so its unnamed checks are those of CI. */
  speaksOfCi: boolean;
  /** Checks that are named and still wait for their result. */
  waiting: Mention[];
  claims: Claim[];
  denials: Denial[];
}

/** The sentence says that these checks of a kind failed or were not run. A `mild` denial leaves room for a pass. */
export interface Denial {
  kind: string;
  of: Mention[];
  mild: boolean;
}

/** Adds claims as their footing allows. `isEvident`: their own words show that they tell of a run. */
export function record(claims: Claim[], isEvident: boolean, thread: Thread): void {
  const footing = weakest(thread.footing, thread.around.footing);
  if (footing === "unreal") return;
  const isReport = footing === "report" || (footing === "unclear" && isEvident);
  thread.claims.push(...claims.map((claim) => ({ ...claim, plain: claim.plain && isReport })));
}
