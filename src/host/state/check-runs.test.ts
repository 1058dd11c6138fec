import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { withChecksLock } from "./check-runs.ts";

test("waiters take over from a dead holder, one at a time", async () => {
  const { state } = sandbox();
  writeFiles(state, { [`lock/${spawnSync("true").pid}-${Date.now()}-x`]: "" });
  const seen: string[] = [];
  const work = async () => {
    seen.push("in");
    await new Promise((resolve) => setTimeout(resolve, 20));
    seen.push("out");
  };
  await Promise.all([1, 2].map(() => withChecksLock(state, Date.now() + 4000, work)));
  expect(seen).toEqual(["in", "out", "in", "out"]);
});
