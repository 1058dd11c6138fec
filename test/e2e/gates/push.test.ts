import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ONUS, onus } from "../../support/onus.ts";
import { git, gitProject, type Sandbox, writeFiles } from "../../support/sandbox.ts";
import { handMade, runCount, TRUSTED } from "./session.ts";

const STYLE = 'echo >> "$HOME/runs"; ! grep -H ugly a.js';

function project(checks: object[]): Sandbox {
  const box = gitProject({ "a.js": "start", ".onus.json": JSON.stringify({ checks }) });
  git(box, "init", "-q", "--bare", "../remote.git");
  git(box, "remote", "add", "origin", "../remote.git");
  git(box, "push", "-qu", "origin", "main");
  return box;
}

function commit(box: Sandbox, text: string): void {
  writeFiles(box.project, { "a.js": text });
  git(box, "commit", "-qam", text);
}

test("verify needs approval, runs a check once for each tree, and fails with it", async () => {
  const box = project([{ run: STYLE }]);
  const verify = (...flags: string[]) => onus(box, ["verify", ...flags], { env: TRUSTED });
  expect(await onus(box, ["verify"])).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("trust"),
  });
  expect(await verify()).toMatchObject({ status: 0, stderr: expect.stringContaining("Running") });
  expect(JSON.parse((await verify("--json")).stdout)).toMatchObject({
    ok: true,
    tree: git(box, "rev-parse", "HEAD^{tree}"),
    checks: [{ status: "passed", by: "person", reused: true }],
  });
  commit(box, "ugly");
  expect(await verify()).toMatchObject({ status: 1, stdout: expect.stringMatching(/a\.js:ugly.*FAILED/s) });
  expect(runCount(box)).toBe(2);
});

test("as a pre-push hook it stops a new failure and no old one, and keeps git's variables from the checks", async () => {
  const main = project([{ run: `[ -z "$GIT_DIR" ] || exit 0; ${STYLE}`, at: "push" }]);
  const box = { ...main, project: join(main.project, "../topic"), env: { ...main.env, ...TRUSTED } };
  git(main, "worktree", "add", "-q", box.project);
  const hook = join(main.project, ".git/hooks/pre-push");
  writeFileSync(hook, `#!/bin/sh\nexec node '${ONUS}' verify --push >/dev/null 2>&1\n`);
  chmodSync(hook, 0o755);
  commit(box, "ugly");
  expect(() => git(box, "push", "-q", "origin", "topic")).toThrow("failed to push");
  expect(await onus(box, ["verify", "--baseline"])).toMatchObject({ status: 0 });
  commit(box, "as ugly");
  git(box, "push", "-q", "origin", "topic");
  expect(git(box, "rev-parse", "origin/topic")).toBe(git(box, "rev-parse", "HEAD"));
});

test("a green push is silent, even as a session's first event", async () => {
  const box = project([{ run: STYLE, at: "push" }]);
  commit(box, "fine");
  const reply = await handMade(box).send("PreToolUse", { tool_name: "Bash", tool_input: { command: "git push" } });
  expect([reply, runCount(box)]).toEqual([undefined, 1]);
});

test("a check that outlasts the installed hook's limit denies nothing, and runs at the stop", async () => {
  const box = project([{ run: `[ -e "$HOME/quick" ] || sleep 40; ${STYLE}`, at: "push" }]);
  await onus(box, ["install", "--agent", "claude-code"]);
  const path = join(box.home, ".claude/settings.json");
  const settings = JSON.parse(readFileSync(path, "utf8"));
  settings.hooks.PreToolUse[0].hooks[0].timeout = 9;
  writeFileSync(path, JSON.stringify(settings));
  const session = handMade(box);
  await session.prompt();
  commit(box, "ugly");
  const started = Date.now();
  expect(await session.send("PreToolUse", { tool_name: "Bash", tool_input: { command: "git push" } })).toEqual({
    systemMessage: expect.stringContaining("needs more time"),
  });
  expect(Date.now() - started).toBeLessThan(9_000);
  git(box, "push", "-q");
  writeFiles(box.home, { quick: "" });
  expect((await session.stop())?.reason).toMatch(/on what was pushed.*a\.js:ugly/s);
});
