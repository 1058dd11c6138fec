import { is, type Term } from "./terms.ts";

const ARROWS = ["→", "->", "=>", "⇒"];
const RESULT_WORDS = ["ready", "safe", "done", "now", "so"];

/** "Tests pass → merge → deploy" and "Green = all tests pass" draw a process or a legend, in any language. */
export function isSketch(terms: Term[]): boolean {
  if (terms[1]?.text === "=" && terms.length > 3 && is(terms[0], "passes", "tick")) return true;
  const arrows = terms.flatMap((term, at) => (ARROWS.includes(term.text) ? [at] : []));
  const [first, second] = arrows;
  if (first === undefined || terms.some(showsRun)) return false;
  const isChain = second !== undefined && !terms.slice(first + 1, second).some((term) => term.joint);
  const isNarrated = terms.some((term) => term.text.endsWith("ed") || term.text.endsWith("ran"));
  const leadsOn = (at: number) =>
    is(terms[at - 1], "passes") &&
    !terms[at - 1]?.text.endsWith("ed") &&
    !is(terms[at + 1], "speaker") &&
    !terms[at + 1]?.deed;
  return (isChain && !isNarrated) || arrows.some(leadsOn);
}

function showsRun(term: Term): boolean {
  return (
    term.type === "number" ||
    term.type === "code" ||
    is(term, "tick", "zero", "fine") ||
    RESULT_WORDS.includes(term.text)
  );
}
