import type { Claim } from "../../model/claim.ts";
import { fits, holds } from "./pattern.ts";
import type { Term } from "./terms.ts";
import type { Denial, Thread } from "./thread.ts";

const OLD = "pre-existing|preexisting|already_failing|already_failed|known";

/** The claims that survive their own sentence's failures, qualified by them. "29 pass, 2 fail" leaves none. */
export function weigh({ claims, denials, around }: Thread, terms: Term[]): Claim[] {
  const isSpecific = claims.some(({ kind, anyCheck }) => kind !== "verified" && kind !== "fixed" && !anyCheck);
  return claims.flatMap((claim) => {
    const { kind, count, command, anyCheck, span } = claim;
    // "Verified with `npm test`" is one claim, about the tests.
    if (kind === "verified" && !command && (isSpecific || denials.length > 0) && !holds(terms, "manually")) return [];
    const isShort = count !== undefined && count.passed < (count.total ?? totalIn(terms) ?? 0);
    if (isShort) around.notes.failures.push({ kind, tense: "lasting" });
    const against = denials.filter((denial) => denial.kind === kind || anyCheck);
    const isContradicted = isShort || against.some((denial) => contradicts(denial, claim));
    if ((isContradicted && !holds(terms, "Exception")) || count?.passed === 0) return [];
    // An exception belongs to the claim that it follows.
    const end = Math.min(...claims.map((other) => (other.span[0] >= span[1] ? other.span[0] : Infinity)));
    const own = claims.length === 1 ? terms : terms.filter(({ start }) => start >= span[0] && start < end);
    const isOnlyOld =
      fits(own, "Any* no_new Any* Trouble Any*", "Any* Zero new Any*") || (against.length > 0 && holds(terms, OLD));
    if (isOnlyOld) return [{ ...claim, qualified: true, onlyOldFailures: true }];
    const excepts = holds(
      own.filter(({ text }) => text !== "no new"),
      "Exception|only",
    );
    return [{ ...claim, qualified: isShort || against.length > 0 || excepts }];
  });
}

/** Whether a failure is of the very thing that is claimed, and not of another part. */
function contradicts({ of, mild }: Denial, { targets, breadth, command, count }: Claim): boolean {
  if (mild || targets.length > 0 || breadth === "subset") return false;
  return !of.some((other) => (other.command ? other.command !== command : other.targets.length > 0 && !count));
}

/** The 40 of "of the 40 tests, 38 pass", "38 pass out of 40" and "40 tests ran: 38 passed", unless skips explain it. */
function totalIn(terms: Term[]): number | undefined {
  const at = terms.findIndex(
    (_, index) =>
      fits(terms.slice(index, index + 3), "out of Number", "Number tests ran|run") ||
      (index === 0 && fits(terms.slice(0, 4), "out? of the? Number Any*")),
  );
  const total =
    at < 0 || holds(terms, "Unrun|Weakening") ? undefined : terms.slice(at).find(({ type }) => type === "number");
  return total && Number(total.text.replaceAll(",", ""));
}
