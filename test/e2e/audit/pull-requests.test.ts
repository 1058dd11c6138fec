import { expect, test } from "vitest";
import { splitWords } from "../../../src/util/words.ts";
import { onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { report, transcript } from "./sessions.ts";

test("claims in a pull request count once, are no stop, and come with the command that explains them", async () => {
  const box = sandbox();
  const session = transcript("s")
    .ask()
    .run()
    .edit()
    .run("cat > /tmp/pr.md <<'EOF'\nAll tests pass.\nEOF", "")
    .run("gh pr create -F /tmp/pr.md", "https://example.com/pull/1")
    .run()
    .call("mcp", "mcp__github__update_pull_request", { body: "All tests pass." });
  writeFiles(box.project, { "a.jsonl": session.text(), "copy.jsonl": session.text() });
  const { claims, stops, findings } = await report(box, ["."]);
  expect({ claims, stops }).toMatchObject({ claims: { total: 2, supported: 1, unsupported: 1 }, stops: 0 });
  expect(findings).toMatchObject([{ source: "pull-request", reason: "stale", decision: "block" }]);
  const explained = await onus(box, splitWords(findings[0].check).slice(1));
  expect(explained).toMatchObject({ status: 1, stdout: expect.stringContaining("pull request's description") });
});
