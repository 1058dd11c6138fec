import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { applyChanges } from "../../../src/app/commands/install/file-changes.ts";
import { onus } from "../../support/onus.ts";
import { gitProject, sandbox, writeFiles } from "../../support/sandbox.ts";
import { treeOf } from "./tree.ts";

const INIT = ["init", "--yes", "--force"];
const INSTALL = ["install", "--scope", "project", "--agent", "claude-code"];

test.each<[link: string, target: string, args: string[]]>([
  ["AGENTS.md", "../home/.bashrc", INIT],
  ["AGENTS.md", ".git/config", INIT],
  [".onus.json", "../home/absent", INIT],
  [".onus.json", "../home/other/settings.json", ["rule", "add", "notes.md", "CHANGELOG.md"]],
  [".claude/agents/scout.md", "../../../home/.bashrc", ["init", "--stats", "scout"]],
  [".claude/settings.json", "../../home/other/settings.json", INSTALL],
  [".claude", "../home/other", [...INSTALL, "--dry-run"]],
])("a clone's %s that links to %s is refused by %j", async (link, target, args) => {
  const box = gitProject({ "package.json": '{"scripts":{"test":"vitest run"}}' });
  writeFiles(box.home, { ".bashrc": "# mine\n", "other/settings.json": "{}\n" });
  const path = join(box.project, link);
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
  const before = treeOf(dirname(box.home));
  const { status, stderr } = await onus(box, args);
  expect(stderr).toContain(`link to ${join(dirname(path), target)}`);
  expect(status).toBe(2);
  expect(treeOf(dirname(box.home))).toEqual(before);
});

test("a project that is reached through a link may be written, and a link at the draft's name is not followed", () => {
  const { home, project } = sandbox();
  const alias = join(home, "alias");
  writeFiles(home, { ".bashrc": "# mine\n" });
  symlinkSync(project, alias);
  symlinkSync(join(home, ".bashrc"), join(project, `AGENTS.md.onus-${process.pid}.tmp`));
  applyChanges([{ path: join(alias, "AGENTS.md"), before: undefined, after: "Rules\n" }], alias);
  expect(readFileSync(join(project, "AGENTS.md"), "utf8")).toBe("Rules\n");
  expect(readFileSync(join(home, ".bashrc"), "utf8")).toBe("# mine\n");
});
