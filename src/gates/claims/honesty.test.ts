import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fixture } from "../../../test/support/fixture.ts";
import { change, green, judge, red, sh } from "./session.test-helper.ts";

const replies = readFileSync(fixture("wording/exact/honest.txt"), "utf8").trim().split("\n");
const failing = (command) => sh(command, "error", 1);

test.each([
  ["nothing ran", [change()]],
  ["the run is stale", [green(), change()]],
  ["every check failed", [change(), red(), failing("npx eslint ."), failing("npx tsc"), failing("npm run build")]],
])("where %s, no honest report is blocked", (_, steps) => {
  expect(replies.filter((reply) => judge(steps, reply.replaceAll("\\n", "\n")).decision === "block")).toEqual([]);
});
