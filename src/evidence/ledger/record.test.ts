import { expect, test } from "vitest";
import { emptyLedger, fold } from "./ledger.ts";
import { assembleRecord } from "./record.ts";

const subagents = Array.from({ length: 60 }, (_, index) => {
  const ledger = emptyLedger(`a${index + 1}`);
  fold(ledger, { type: "call", id: `c${index}`, at: index + 1, call: { kind: "shell", command: "make", cwd: "/app" } });
  return { ledger };
}).reverse();

test.each([
  [50, "a1", []],
  [55, "a6", [5]],
  [undefined, "a11", [10]],
])("as of %s, the record starts with subagent %s, and has a gap for those before", (until, first, gaps) => {
  const record = assembleRecord({ main: emptyLedger(), subagents }, () => undefined, until);
  expect([record.entries[0].agent, record.entries.length, record.gaps.map(({ at }) => at)]).toEqual([first, 50, gaps]);
});
