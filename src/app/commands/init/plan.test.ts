import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../../test/support/sandbox.ts";
import { applyChanges } from "../install/file-changes.ts";
import { withContract } from "./definitions.ts";
import { detectCommands, planInit } from "./plan.ts";

test("blocks are added once, through a link and in the file's line endings", () => {
  const { project } = sandbox();
  writeFiles(project, {
    "AGENTS.md": "# Rules\r\n",
    "package.json": '{"scripts":{"test":"vitest run"}}',
    ".claude/agents/a.md": "---\nname: scout\n---\nLook.\n",
  });
  symlinkSync("AGENTS.md", join(project, "CLAUDE.md"));
  const choices = { commands: detectCommands(project), stats: ["scout"] };
  applyChanges(planInit(project, choices));
  const text = readFileSync(join(project, "AGENTS.md"), "utf8");
  expect(text.match(/npm test/g)).toHaveLength(1);
  expect(text).not.toMatch(/[^\r]\n/);
  expect(lstatSync(join(project, "CLAUDE.md")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(project, ".claude/agents/a.md"), "utf8")).toContain("agent: scout");
  expect(planInit(project, choices)).toEqual([]);
  expect(() => planInit(project, { stats: ["nobody"] })).toThrow('"nobody" has no definition');
});

test.each([
  'developer_instructions = """\nLook in C:\\\\src.\n"""',
  "developer_instructions = '''\nLook in C:\\src.'''",
  'developer_instructions = "Say \\"hi\\"."',
  'developer_instructions = """\r\nLook.\r\n"""\r',
  'name = "scout"',
])("a TOML definition gets the contract once and keeps the rest: %j", (line) => {
  const text = withContract(`# kept\n${line}\n[extra]\nsize = 1\n`, "scout", "scout.toml");
  expect(parse(text)).toMatchObject({ developer_instructions: expect.stringContaining("agent: scout") });
  expect(text).toMatch(/# kept\n.*\[extra\]\nsize = 1\n$/s);
  expect(withContract(text, "scout", "scout.toml")).toBe(text);
});
