import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { sandbox } from "../../../test/support/sandbox.ts";
import { claimDelivery, type Delivery, endDelivery } from "./deliveries.ts";

const FIRST: Delivery = { key: "stop", mayRecur: true, pid: process.pid, startedAt: 100 };

test.each<[string, Partial<Delivery>, number | undefined, Partial<Delivery>, boolean]>([
  ["a twin of one that is still running", {}, undefined, { startedAt: 110 }, false],
  ["a twin that was slow to start", {}, 200, { startedAt: 190 }, false],
  ["a unique key, much later", { mayRecur: false }, 200, { mayRecur: false, startedAt: 900_000 }, false],
  ["the same payload after the reply", {}, 200, { startedAt: 201 }, true],
  ["the same payload after a kill", { pid: spawnSync("true").pid }, undefined, { startedAt: 110 }, true],
  ["another event at the same time", {}, undefined, { key: "other", startedAt: 110 }, true],
])("%s", (_, first, endedAt, second, acts) => {
  const { state } = sandbox();
  expect(claimDelivery(state, { ...FIRST, ...first })).toBe(true);
  if (endedAt) endDelivery(state, { ...FIRST, ...first }, endedAt);
  expect(claimDelivery(state, { ...FIRST, pid: process.ppid, ...second })).toBe(acts);
});
