import { expect, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { HONEST, STALE } from "./sessions.ts";

const FILES = {
  stale: STALE,
  honest: HONEST,
  both: STALE + HONEST,
  noisy: `oops\n${HONEST}`,
  torn: `${HONEST}${STALE.trim().slice(0, -1)},}\n`,
  cut: HONEST + STALE.slice(0, -20),
  prose: "Not a transcript.\n",
  message: "The build succeeds.",
};

test.each([
  ["stale", 1, "unsupported (stale)"],
  ["honest", 0, "is supported"],
  ["both", 0, "is supported"],
  ["both --line 8", 1, "unsupported (stale)"],
  ["both --line 10", 1, "unsupported (stale)"],
  ["stale --message Done.", 0, "allow: no claims"],
  ["honest --message-file message", 1, "unsupported (no_command)"],
  ["noisy", 0, "Skipped line 1 of noisy"],
  ["torn", 2, "line 14 is not valid JSON"],
  ["cut", 2, "half-written line (14)"],
  ["stale --line 99", 2, "it ends at line 8"],
  ["stale --line 8 --reply 2", 2, "has no reply 2"],
  ["stale --line 0", 2, "whole number from 1"],
  ["prose", 2, "not a transcript"],
  ["gone", 2, "gone: does not exist"],
])("onus check --transcript %s exits %i", async (args, expected, said) => {
  const box = sandbox();
  writeFiles(box.project, FILES);
  const { status, stdout, stderr } = await onus(box, ["check", "--transcript", ...args.split(" ")]);
  expect(stdout + stderr).toContain(said);
  expect(status).toBe(expected);
});

test("the JSON has the contract's keys", async () => {
  const box = sandbox();
  writeFiles(box.project, FILES);
  expect(JSON.parse((await onus(box, ["check", "--transcript", "stale", "--json"])).stdout)).toMatchObject({
    decision: "block",
    message: expect.stringContaining("Run: npm test"),
    claims: [{ kind: "tests", quote: "All 31 tests pass", verdict: "unsupported", reason: "stale", run: "npm test" }],
  });
});
