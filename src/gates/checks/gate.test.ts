import { join } from "node:path";
import { expect, test } from "vitest";
import { gitProject, sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { handleEvent } from "../../app/hook/handle-event.ts";
import { claudeCode } from "../../harnesses/claude-code/index.ts";
import { readText } from "../../host/files/files.ts";
import type { EventBody } from "../../model/event.ts";
import type { Step } from "../../model/step.ts";

const CHECK = 'echo run >> "$HOME/runs"; echo $$ > built.txt; ! grep error a.js';

function session(run = CHECK, { git = true, timeoutSeconds = 60 } = {}) {
  const files = {
    "a.js": "start",
    ".onus.json": JSON.stringify({ checks: [{ run, when: ["!*.md"], timeoutSeconds }] }),
  };
  const { project, home, env } = git ? gitProject(files) : sandbox();
  writeFiles(project, files);
  const send = async (body: EventBody, steps: Step[] = []) => {
    await new Promise((resolve) => setTimeout(resolve, 3));
    const event = { ...body, harness: claudeCode.id, sessionId: "s", cwd: project, at: Date.now(), steps };
    return handleEvent(event, claudeCode, {}, { ...env, ONUS_TRUST_CHECKS: "1" });
  };
  const act = (call: Extract<Step, { type: "call" }>["call"]) => {
    const id = `call-${Math.random()}`;
    return send({ type: "note" }, [
      { type: "call", id, call },
      { type: "result", id, result: { status: "ok", output: "" } },
    ]);
  };
  /** Plays words such as `edit:text`, and gives the last stop's decision and how often the check ran. */
  return async (script: string) => {
    let decision = await send({ type: "session-start" });
    for (const word of `prompt ${script}`.split(" ")) {
      const [verb, text, name = "a.js"] = word.split(":");
      if (text !== undefined) writeFiles(project, { [name]: text });
      if (verb === "prompt") await send({ type: "prompt", text: "", human: true }, [{ type: "prompt", text: "" }]);
      if (verb === "edit") await act({ kind: "edit", edits: [{ path: join(project, name), action: "update" }] });
      if (verb === "read") await act({ kind: "read", path: join(project, name) });
      if (verb === "script") await act({ kind: "shell", command: "python3 generate.py", cwd: project });
      if (verb === "check") await act({ kind: "shell", command: run, cwd: project });
      if (verb === "stop") decision = await send({ type: "stop", message: "Here it is.", continued: false });
    }
    return { ...decision, runs: readText(join(home, "runs"))?.match(/run/g)?.length ?? 0 };
  };
}

test.each([
  ["stop", "allow", 0],
  ["read person:error stop", "allow", 0],
  ["unrecorded:error stop", "block", 1],
  ["edit:error edit:start stop", "allow", 0],
  ["person:error edit:x:notes.md stop", "allow", 0],
  ["edit:fine check stop", "allow", 0],
  ["edit:fine stop stop", "allow", 1],
  ["edit:error stop edit:fine stop", "allow", 2],
  ["edit:error stop prompt edit:x:b.js stop", "allow", 2],
  ["edit:error stop prompt edit:error\nerror stop", "block", 2],
  ["edit:error stop stop", "block", 1],
  ["edit:fine check edit:error stop", "block", 1],
  ["script:error stop", "block", 1],
])("%j ends in %s after %i runs", async (script, action, runs) => {
  expect(await session()(script)).toMatchObject({ action, runs });
});

test("without git the record decides", async () => {
  expect(await session(CHECK, { git: false })("edit:error stop stop")).toMatchObject({ action: "block", runs: 1 });
});

test.each([
  ["yes", "reason", "timed out after 1 s"],
  ["sleep 60 & cat; echo API_TOKEN=hunter2222; exit 3", "reason", /exit code 3(?!.*output ends.*hunter)/s],
  ["no-such-program", "notice", "could not be run"],
] as const)("%j is reported", async (run, field, text) => {
  const timeoutSeconds = run === "yes" ? 1 : 30;
  expect((await session(run, { timeoutSeconds })("edit:x stop"))[field]).toMatch(text);
});
