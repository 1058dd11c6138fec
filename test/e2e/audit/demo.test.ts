import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { sandbox } from "../../support/sandbox.ts";

test("the demo blocks the stale claim, allows the honest turn, and leaves HOME alone", () => {
  const { env, home, project } = sandbox();
  const script = fileURLToPath(new URL("../../../scripts/demo.mjs", import.meta.url));
  const printed = execFileSync(process.execPath, [script], { env, cwd: project, encoding: "utf8" });
  const [, stale, honest] = printed.split("$ onus check");
  expect(stale).toMatch(/^block$.*is unsupported \(stale\).*src\/cart\.ts.*Run: npm test/ms);
  expect(honest).toMatch(/^allow$.*is supported/ms);
  expect(readdirSync(home)).toEqual([]);
});
