import type { Claim } from "../../model/claim.ts";
import { claimsOf, isUmbrella } from "./claims.ts";
import type { Clause } from "./clauses.ts";
import type { Mention } from "./mentions.ts";
import { fits } from "./pattern.ts";
import { countIn, type Success } from "./results.ts";
import type { Term } from "./terms.ts";
import { record, type Thread } from "./thread.ts";

const LONGEST_LIST = 12;

/** Keeps checks that a clause only names, until a later clause gives their result. */
export function awaitResult(mentions: Mention[], { terms, joint }: Clause, thread: Thread): void {
  if (mentions.every(isUmbrella) || (joint === "start" && fits(terms, "Check run"))) thread.listed ??= "commands";
  // In "Tests: `go test`" and "`pytest`: 31 tests" one check is named twice.
  const host = joint === "label" ? thread.waiting.at(-1) : undefined;
  if (host?.command && mentions.every(({ command, count }) => !command && count)) host.count ??= mentions[0]?.count;
  else thread.waiting = [...(host && !host.command ? [] : thread.waiting.slice(-LONGEST_LIST)), ...mentions];
  thread.named = thread.waiting;
}

/** Gives "(58 tests)" or ": 6/6" to the claim or the check before it. */
export function lendCount(terms: Term[], to: Claim | Mention | undefined): boolean {
  if (!to || to.count || !fits(terms, "Number of? Number? tests|total|specs? total?")) return false;
  const isOfTests = "kind" in to ? to.kind === "tests" && !to.anyCheck : to.kinds.includes("tests");
  const count = isOfTests ? countIn(terms) : undefined;
  if (count) to.count = { ...count, onlyNew: false };
  if (count && "end" in to) to.end = terms.at(-1)?.end ?? to.end;
  return isOfTests;
}

/** A command as one would type it, and not just the name of a tool. */
function isWrittenOut({ command, head }: Mention): boolean {
  return command !== undefined && (head.type === "code" || command.includes(" "));
}

/** Claims the checks that are only named: in a list of what passed, or with a full tally such as "31/31". */
export function claimListed(thread: Thread): void {
  const { listed, waiting, around } = thread;
  if (waiting.length === 0) return;
  const isTallied = ({ count }: Mention) => count !== undefined && count.passed === count.total;
  const isListed = (mention: Mention) =>
    !isUmbrella(mention) && (listed === "checks" ? !mention.onlyNew : listed && isWrittenOut(mention));
  const claimed = waiting.filter((mention) => isTallied(mention) || isListed(mention));
  for (const mention of claimed) {
    // A plan lists its commands under "Verification" too.
    const isRun =
      listed === "checks" || isTallied(mention) || (around.notes.tellsOfWork && mention.kinds[0] !== "verified");
    const result: Success = { subject: "omitted", told: [], tail: [], plain: isRun };
    record(claimsOf(around.message, mention, result, around.ci), true, thread);
  }
  thread.waiting = waiting.filter((mention) => !claimed.includes(mention));
}
