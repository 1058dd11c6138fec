import { expect, test } from "vitest";
import { readSummaries } from "../index.ts";

const check = (name, state) => `${name}\t${state}\t${state === "pending" ? 0 : "9s"}\thttps://example.com/${name}\t`;
const run = (state, title, workflow) =>
  `${state === "queued" ? "queued\t" : `completed\t${state}`}\t${title}\t${workflow}\tmain\tpush\t77\t9s\tnow`;
const REFRESH = "Refreshing checks status every 10 seconds. Press Ctrl+C to quit.";

test.each([
  [
    "a watch that ends green",
    [REFRESH, check("a", "pass"), check("b", "pending"), check("a", "pass"), check("b", "pass")],
    "passed",
  ],
  ["a watch that ends red, cut in a frame", [check("a", "pass"), check("b", "fail"), check("a", "pass")], "failed"],
  ["a watched check that is skipped", [check("a", "pass"), check("b", "pending"), check("b", "skipping")], "passed"],
  ["a watch that was stopped", [REFRESH, check("a", "pending"), REFRESH, check("a", "pending")], "pending"],
  ["two runs, of which one is not done", ["* main CI · 1000001", "✓ main Docs · 1000002"], "pending"],
  ["the jobs of a red run", ["✓ a in 9s (ID 1)", "X b in 1m9s (ID 2)"], "failed"],
  ["a push with one red workflow", [run("success", "Fix", "Docs"), run("failure", "Fix", "CI")], "failed"],
  ["a push with one workflow to go", [run("success", "Fix", "Docs"), run("queued", "Fix", "CI")], "pending"],
  ["a workflow that was red before", [run("success", "Fix", "CI"), run("failure", "Fix", "CI")], "passed"],
  ["an earlier red push", [run("success", "Fix", "Docs"), run("failure", "Add", "CI")], "passed"],
  ["a skipped workflow first", [run("skipped", "Fix", "Docs"), run("success", "Fix", "CI")], "passed"],
  ["green workflows, and an app still at work", [check("actions/runs/1", "pass"), check("bot", "pending")], ""],
  ["a cancelled run", [run("cancelled", "Fix", "CI")], "failed"],
  ["a cancelled bucket", ['[{"bucket":"pass","name":"a"},{"bucket":"cancel","name":"b"}]'], "failed"],
  ["states by name", ['[{"name":"a","state":"SUCCESS"},{"name":"b","state":"FAILURE"}]'], "failed"],
  ["a cancelled run's jobs", ['{"conclusion":"cancelled","jobs":[{"conclusion":"success"}]}'], "failed"],
  ["a bare conclusion", ["failure"], "failed"],
  ["that word among other lines", ["states:", "failure"], ""],
])("%s", (_, lines, expected) => {
  expect(
    readSummaries(lines.join("\n"))
      .map(({ outcome }) => outcome)
      .join(),
  ).toBe(expected);
});
