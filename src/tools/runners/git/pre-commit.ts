import { lint } from "../proofs.ts";
import { type Reader, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

/** Only a hook's name says what it checks. */
function kindOfHook(name: string): Reader["kind"] {
  if (/^(?:pytest|(?:go|cargo|unit|run) tests?)\b/i.test(name)) return "tests";
  return /^(?:mypy|pyright|tsc|type.?check)/i.test(name) ? "typecheck" : "lint";
}

function hooksOf(kind: Reader["kind"]): Reader {
  const rule = total(
    "...",
    /^(.*?[^.])\.{3,}(?:\([a-z ]+\))?(Passed|Failed|Skipped)$/,
    ([line = "", subject = "", verdict]) => {
      // Hook lines are padded to the terminal's width. A skipped hook is no run of its kind.
      if (line.length < 60 || kindOfHook(subject) !== kind || (verdict === "Skipped" && kind !== "lint"))
        return undefined;
      return { subject, outcome: verdict === "Failed" ? "failed" : verdict === "Passed" ? "passed" : "empty" };
    },
  );
  return { kind, accumulates: true, rules: [rule] };
}

export const preCommit: Tool = {
  name: "pre-commit",
  ecosystem: "any",
  programs: "pre-commit pre_commit prek",
  valueOptions: "-c --config --hook-stage --from-ref --to-ref --color",
  checks(call) {
    // A hook of that name in `.git/hooks` or `.husky` is the project's own script.
    if (call.path.includes("hooks/") || call.path.includes(".husky/")) return undefined;
    return call.is("run try-repo") || call.words.length === 0 ? [lint()] : [];
  },
  readers: [hooksOf("lint"), hooksOf("typecheck"), hooksOf("tests")],
};
