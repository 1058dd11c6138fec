import { isUnlisted } from "./binding.ts";
import { is, type Term } from "./terms.ts";

const LONGEST_LIST = 16;

/** Drops the joints of "in api, web and cli", so that every place stays in the clause of its check. */
export function joinPlaces(terms: Term[]): Term[] {
  const joints = new Set(terms.flatMap((_, at) => jointsOfList(terms, at)));
  return terms.filter((term) => !joints.has(term));
}

function jointsOfList(terms: Term[], at: number): Term[] {
  if (!["in", "for", "under", "across", "on"].includes(terms[at]?.text ?? "")) return [];
  const followsResult = is(terms[at - 1], "passes", "fine");
  if (!followsResult && !terms[at - 1]?.subject) return [];
  const list = terms.slice(at + 1, at + LONGEST_LIST).filter((term) => term.text !== "the" && term.text !== "both");
  const and = list.findIndex((term) => term.text === "and");
  const isList = list.slice(0, and).every((term, index) => (index % 2 === 0 ? isPlace(term) : term.joint === "comma"));
  if (and < 1 || !isList || !isPlace(list[and + 1])) return [];
  const next = list[is(list[and + 2], "container") ? and + 3 : and + 2];
  // In "they pass in api and web is broken" the last name opens a clause of its own.
  const isClosed = followsResult ? !next || next.type === "sign" : is(next, "passes") || next?.text === "are";
  return isClosed ? list.slice(0, and + 1).filter((term) => term.joint) : [];
}

function isPlace(term: Term | undefined): boolean {
  if (term?.type === "code") return !term.subject?.command;
  return isUnlisted(term) && !term?.deed && !term?.checkVerb && !term?.joint && !term?.text.endsWith("ed");
}
