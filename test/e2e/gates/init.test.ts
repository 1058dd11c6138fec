import { expect, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { git, gitProject } from "../../support/sandbox.ts";
import { handMade } from "./session.ts";

const PACKAGE = { "package.json": '{"scripts":{"test":"node fails.js"}}', "fails.js": "process.exit(1)" };
const OWN = '// ours\n{"mode":"warn"}';

test.each<[string, Record<string, string>, number, string[]]>([
  ["", {}, 0, [".onus.json"]],
  ["--yes", {}, 0, [".onus.json", "AGENTS.md"]],
  ["--yes", { "CLAUDE.md": "# Rules\n" }, 0, [".onus.json", "CLAUDE.md"]],
  ["--yes", { ".onus.json": OWN }, 2, []],
  ["--yes --force", { ".onus.json": OWN }, 0, [".onus.json", "AGENTS.md"]],
  ["--stats a,b", { ".onus.json": OWN, ".agents/a.md": "", ".agents/b.md": "" }, 0, [".agents", "AGENTS.md"]],
  ["--yes --stats a nobody", { ".agents/a.md": "" }, 2, []],
])("init %s with %j exits %i and writes %j", async (flags, files, status, written) => {
  const box = gitProject({ ...PACKAGE, ...files });
  const outcome = await onus(box, `init ${flags}`.trim().split(" "));
  const changed = git(box, "ls-files", "--modified", "--others").match(/^[^/\n]+/gm) ?? [];
  expect([outcome.status, [...new Set(changed)].sort()]).toEqual([status, written]);
});

test.each([
  ["src/a.js", "block"],
  [".config/a.js", "block"],
  ["docs/guide.md", undefined],
])("what init wrote is approved, and a change to %s gives %s", async (name, decision) => {
  const box = gitProject(PACKAGE);
  const report = JSON.parse((await onus(box, ["init", "--json"])).stdout);
  expect(report).toMatchObject({ written: [".onus.json"], checks: [{ run: "npm test" }] });
  const session = handMade(box, {}, {});
  await session.prompt();
  await session.write(name, "x");
  expect((await session.stop())?.decision).toBe(decision);
});
