import { lint } from "../proofs.ts";
import { type Reading, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

function readHook([, name = "", verdict]: string[]): Reading {
  return { subject: name, outcome: verdict === "Failed" ? "failed" : verdict === "Passed" ? "passed" : "empty" };
}

export const preCommit: Tool = {
  name: "pre-commit",
  ecosystem: "any",
  programs: "pre-commit pre_commit prek",
  valueOptions: "-c --config --hook-stage --from-ref --to-ref --color",
  checks(call) {
    // A hook of that name in `.git/hooks` or `.husky` is the project's own script.
    if (call.path.includes("hooks/") || call.path.includes(".husky/")) return undefined;
    return call.is("run") || call.words.length === 0 ? [lint()] : [];
  },
  readers: [
    {
      kind: "lint",
      accumulates: true,
      rules: [
        total("...", /^(.*?[^.])\.{3,}(?:\([a-z ]+\))?(Passed|Failed|Skipped)$/, (match) =>
          (match[0]?.length ?? 0) < 60 ? undefined : readHook(match),
        ),
      ],
    },
    {
      kind: "typecheck",
      accumulates: true,
      rules: [total("...", /^((?:mypy|pyright|tsc|type.?check)[^.]*)\.{3,}(Passed|Failed)$/i, readHook)],
    },
    {
      kind: "tests",
      accumulates: true,
      rules: [total("...", /^((?:pytest|(?:go|cargo|unit|run) tests?)\b[^.]*)\.{3,}(Passed|Failed)$/i, readHook)],
    },
  ],
};
