import { copyFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openBundle } from "../../../src/app/hook/parts.ts";
import { unbackedSession } from "../../support/claude-session.ts";
import { hook, ONUS } from "../../support/onus.ts";
import { sandbox } from "../../support/sandbox.ts";

const BUNDLE = join(dirname(ONUS), "hook.cjs");
const HEAVY_PARTS = [
  "claims",
  "evidence",
  "gates-claims",
  "harnesses-codex",
  "tools-runners",
  "tools-shell",
  "tools-tasks",
];
const LS = { tool_name: "Bash", tool_input: { command: "ls" }, tool_use_id: "t1" };

test.each<[string, object, string[]]>([
  ["UserPromptSubmit", { prompt: "Go on." }, []],
  ["PreToolUse", LS, []],
  ["PostToolUse", { tool_name: "Read", tool_input: { file_path: "sum.js" }, tool_use_id: "t1" }, []],
  ["PostToolUse", LS, ["tools-shell"]],
  ["Stop", { last_assistant_message: "I did not run the tests." }, ["claims"]],
])("%s with %j compiles only %j of the heavy parts", async (name, fields, expected) => {
  const { box, event } = unbackedSession();
  await hook(box, event(name, fields));
  const cached = readdirSync(join(box.state, "compiled"));
  expect(HEAVY_PARTS.filter((part) => cached.some((file) => file.endsWith(`-${process.arch}-${part}.bin`)))).toEqual(
    expected,
  );
});

test.each([
  ["Taskfile.yml", true],
  ["notes.yml", false],
])("`task test` beside %s loads the YAML library: %s", async (name, expected) => {
  const { box, event } = unbackedSession();
  writeFileSync(join(box.project, name), "tasks:\n  test: go test ./...\n");
  await hook(box, event("PostToolUse", { ...LS, tool_input: { command: "task test" } }));
  await hook(box, event("Stop", { last_assistant_message: "All tests pass." }));
  expect(readdirSync(join(box.state, "compiled")).some((file) => file.endsWith("-yaml.bin"))).toBe(expected);
});

test("a part that loads after an upgrade still comes from the build that was opened", () => {
  const { home, env } = sandbox();
  const path = join(home, "hook.cjs");
  copyFileSync(BUNDLE, path);
  const load = openBundle(path, env);
  writeFileSync(`${path}.new`, "// another build");
  renameSync(`${path}.new`, path);
  const { parseShell } = load("tools-shell tools/shell/index") as typeof import("../../../src/tools/shell/index.ts");
  expect(parseShell("npm test", "/").invocations).toMatchObject([{ program: "npm" }]);
});

test("a module that several parts import is bundled once", () => {
  expect(readFileSync(BUNDLE, "latin1").split("neither HOME nor USERPROFILE is set")).toHaveLength(2);
});
