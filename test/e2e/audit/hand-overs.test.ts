import { expect, test } from "vitest";
import type { HandOverRow } from "../../../src/app/library.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { report, rows, transcript } from "./sessions.ts";

const FAILING_CI = "Exit code 1\ntest\tfail\t1m4s\thttps://example.com/actions/runs/1";

test("a hand-over counts once, in a session that was cut off, copied, or outgrew its ledger", async () => {
  const box = sandbox();
  const session = transcript("s").ask().run().edit().push().run("gh pr checks", FAILING_CI);
  const early = session.text();
  for (let calls = 0; calls < 700; calls++) session.edit("notes.md");
  writeFiles(box.project, { "long.jsonl": session.edit().run().push().text(), "copy.jsonl": early });
  const expected = { total: 2, stale: 1, checked: 1, ci: { unchecked: { seen: 1, failed: 1 } } };
  expect((await report(box, ["long.jsonl"])).handOvers).toMatchObject(expected);
  expect((await report(box, ["."])).handOvers).toMatchObject(expected);
  expect((await report(box, [".", "--since", "2026-03-20T00:05"])).handOvers).toMatchObject({ total: 1, checked: 1 });
});

test("a subagent's hand-over is a flat row that points into its own file", async () => {
  const box = sandbox();
  const child = transcript("parent", { isSidechain: true, agentId: "a1" }, Date.UTC(2026, 2, 20, 0, 1));
  writeFiles(box.project, {
    "parent.jsonl": transcript("parent").ask().call("launch", "Agent", {}).text(),
    "parent/subagents/agent-a1.meta.json": '{"toolUseId":"launch"}',
    "parent/subagents/agent-a1.jsonl": child.ask().edit().push().say("Done.").text(),
  });
  const found = await rows<HandOverRow>(box, [".", "--rows", "hand-overs"]);
  expect(found).toMatchObject([
    { state: "never_run", subagent: "a1", path: "parent/subagents/agent-a1.jsonl", line: 4 },
  ]);
  expect(found[0]).not.toHaveProperty("timeline");
});
