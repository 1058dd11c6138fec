import { execSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { verifyChecks } from "../../src/app/commands/verify/verify-checks.ts";
import { handleEvent } from "../../src/app/hook/handle-event.ts";
import { claudeCode } from "../../src/harnesses/claude-code/index.ts";
import { readText } from "../../src/host/files/files.ts";
import { loadSettings } from "../../src/host/settings/load.ts";
import { approveChecks } from "../../src/host/state/approvals.ts";
import type { EventBody } from "../../src/model/event.ts";
import type { Call, Result, Step } from "../../src/model/step.ts";
import { git, gitProject, writeFiles } from "./sandbox.ts";

/** Each `bad-<name>` in the source is a failing test of that name. Both checks note their runs in `$HOME/runs`. */
const TESTS = `echo tests >> "$HOME/runs"; echo 'TAP version 13'
names=$(cat src/*.js | sed -n 's/^bad-//p')
for name in $names; do echo "not ok 1 - $name"; done
set -- $names; echo '# pass 1'; echo "# fail $#"; [ $# = 0 ]`;
const FORMAT = 'echo format >> "$HOME/runs"; ! grep -H ugly src/*.js';

export const RUN_TESTS = "sh test.sh";
export const RUN_FORMAT = "sh style.sh";

/** A repository with a bare remote and approved checks, and an agent in it whose events go to the hook's own code. */
export async function checkedProject(checks: object[], files: Record<string, string> = {}) {
  const settings = JSON.stringify({ checks });
  const box = gitProject({
    "src/a.js": "a\n",
    "src/b.js": "b\n",
    "test.sh": TESTS,
    "style.sh": FORMAT,
    ".onus.json": settings,
    ...files,
  });
  const { env, home } = box;
  writeFiles(home, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  execSync("git init -q --bare ~/remote.git && git remote add origin ~/remote.git && git push -qu origin main", {
    cwd: box.project,
    env,
  });
  const loaded = (await loadSettings({ root: box.project, env })).settings;
  approveChecks(env, box.project, loaded.checks);

  let cwd = box.project;
  let sessions = 0;
  const send = async (body: EventBody, steps: Step[] = []) => {
    await new Promise((resolve) => setTimeout(resolve, 3));
    const event = { ...body, harness: claudeCode.id, sessionId: `s${sessions}`, cwd, at: Date.now(), steps };
    return handleEvent(event, claudeCode, {}, env);
  };
  const record = (call: Call, result: Result) => {
    const id = `call-${Math.random()}`;
    return send({ type: "note" }, [
      { type: "call", id, call },
      { type: "result", id, result },
    ]);
  };
  const prompt = () => send({ type: "prompt", text: "", human: true }, [{ type: "prompt", text: "" }]);
  const asPerson = (command: string) => spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
  const newSession = () => {
    sessions++;
    return prompt();
  };

  /** `$ command` and `edit file text…` are the agent's, `! command` is the person's, and `say text` is a stop. */
  const play = async (step: string) => {
    const [verb, name = "", ...words] = step.split(" ");
    const rest = [name, ...words].join(" ");
    if (verb === "say") return send({ type: "stop", message: rest, continued: false });
    if (verb === "$") {
      const call = { kind: "shell" as const, command: rest, cwd };
      const decision = await send({ type: "before-tool", call });
      if (decision.action === "block") return decision;
      const { status, stdout, stderr } = asPerson(rest);
      await record(call, { status: status === 0 ? "ok" : "failed", exitCode: status ?? 1, output: stdout + stderr });
      return decision;
    }
    if (verb === "edit") {
      writeFiles(cwd, { [name]: `${words.join("\n")}\n` });
      await record({ kind: "edit", edits: [{ path: join(cwd, name), action: "update" }] }, { status: "ok" });
    } else if (verb === "worktree") {
      cwd = join(home, "worktree");
      git(box, "worktree", "add", "-q", "-b", "topic", cwd);
      await newSession();
    } else if (verb === "!") asPerson(rest);
    else if (verb === "baseline") await verifyChecks("baseline", cwd, loaded, env);
    else if (verb === "session") await newSession();
    else if (verb === "prompt") await prompt();
    else throw new Error(`no such step: ${step}`);
    return undefined;
  };

  /** Gives the last decision, and the checks that ran by their first letters, tests first. */
  return async (steps: string[]) => {
    let decision = await prompt();
    for (const step of steps) decision = (await play(step)) ?? decision;
    return { ...decision, runs: readText(join(home, "runs"))?.match(/^\w/gm)?.sort().reverse().join("") ?? "" };
  };
}
