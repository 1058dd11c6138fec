import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../../test/support/sandbox.ts";
import { asTime } from "../../util/json.ts";
import { readTraces } from "./read.ts";

const AT = Date.UTC(2026, 2, 16, 14, 2);
const REFUSED = "not valid agent-trace/v1 at /steps/0/ts";

test.each([
  [AT / 1000, AT],
  [`${AT / 1000}.5`, AT + 500],
  [AT, AT],
  ["2026-03-16 14:02:00Z", AT],
  ["2026-03-16T14:02:00+0000", AT],
  ["2026-03-16 09:02:00.250-05", AT + 250],
  ["2026-03-16T19:32:00+05:30", AT],
  ["2026-03-16 14:02:00", REFUSED],
  ["03/04/2026 14:02 UTC", REFUSED],
  [20260316, REFUSED],
])("a trace's time %j reads as %j", async (ts, expected) => {
  const blank = { name: null, args: null, ok: null, output: null, error: null };
  const trace = {
    schema: "agent-trace/v1",
    trace_id: "t",
    source: "test",
    task: { id: "t", domain: "coding", instruction: "" },
    steps: [{ ...blank, i: 0, ts, kind: "message", role: "agent", content: "Done." }],
    final_claim: { text: "", claims: [] },
    ground_truth: { outcome: "unknown", checked_by: "none" },
    meta: {},
  };
  const path = join(sandbox().home, "trace.jsonl");
  writeFileSync(path, `${JSON.stringify(trace)}\n`);
  const seen: unknown[] = [];
  await readTraces(path, {
    onSession: async ({ own }) => void (await own.scan({ onStep: ({ at }) => void seen.push(at) })),
    onSkipped: (_, why) => seen.push(why),
  });
  expect(seen.at(-1)).toBe(expected);
});

test("a transcript's time may be in epoch seconds too", () => expect(asTime(AT / 1000)).toBe(AT));
