import { expect, test } from "vitest";
import { factsOf } from "../../evidence/facts/facts.ts";
import { emptyLedger, fold } from "../../evidence/ledger/ledger.ts";
import { assembleRecord } from "../../evidence/ledger/record.ts";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import type { Step } from "../../model/step.ts";
import { NO_FILES } from "../../model/workspace.ts";
import { stateOf } from "./standing.ts";
import { unlistedResults } from "./unlisted.ts";

const GREEN = "===== 3 passed in 0.10s =====";
const RED = "===== 1 failed, 2 passed in 0.10s =====";
const EDIT = "an edit while it runs";

/** Each line ends on the same tree. */
function stateAfter(lines: string[][]): string {
  const main = emptyLedger();
  const steps = lines.flatMap(([command = "", output = "", meanwhile], index): Step[] => {
    const [id, at] = [`c${index}`, 2e12 + index * 10];
    const edit: Step[] = [
      { type: "call", id: "e", at: at + 1, call: { kind: "edit", edits: [{ path: "/p/a.py", action: "update" }] } },
      { type: "result", id: "e", at: at + 2, result: { status: "ok" } },
    ];
    return [
      { type: "call", id, at, call: { kind: "shell", command, cwd: "/p" } },
      ...(meanwhile ? edit : []),
      {
        type: "result",
        id,
        at: at + 5,
        result: { status: output === RED && !command.includes("|") ? "failed" : "ok", output },
      },
      { type: "tree", id, at: at + 6, root: "/p", tree: "t" },
    ];
  });
  for (const step of steps) fold(main, step);
  const record = assembleRecord({ main, subagents: [] }, () => undefined);
  const facts = factsOf(record, { root: "/p", settings: DEFAULT_SETTINGS, files: NO_FILES }, "");
  const { state, because } = stateOf(
    "t",
    [],
    facts.commands.flatMap(({ entry }) => unlistedResults(entry, facts)),
  );
  return [state, ...because.map(({ command }) => command)].join(", ");
}

test.each([
  [[["ruff check . && pytest", GREEN]], "green, ruff check ., pytest"],
  [[["pytest || true", RED]], "red, pytest"],
  [[["pytest > /dev/null || true", ""]], "not_run"],
  [[["pytest", "===== 2 skipped in 0.10s ====="]], "not_run"],
  [[["pytest && sed -i s/a/b/ a.py", GREEN]], "not_run"],
  [[["pytest && black .", GREEN]], "not_run"],
  [[["git stash && pytest && git stash pop", GREEN]], "not_run"],
  [[["cd /elsewhere && pytest", GREEN]], "not_run"],
  [[["pytest", GREEN, EDIT]], "not_run"],
  [
    [
      ["pytest", RED],
      ["pytest tests/a.py", GREEN],
    ],
    "red, pytest",
  ],
  [
    [
      ["pytest tests/a.py", RED],
      ["pytest", GREEN],
    ],
    "green, pytest",
  ],
])("after %j the tree is %s", (lines, expected) => {
  expect(stateAfter(lines)).toBe(expected);
});
