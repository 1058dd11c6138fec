import { expect, test } from "vitest";
import { hook } from "../../support/onus.ts";
import { gitProject } from "../../support/sandbox.ts";

/** In version 2's shapes. `seen`: hooks reported it. `kept`: the history holds it at the stop. */
interface Happening {
  message: object;
  call?: object;
  seen?: boolean;
  kept?: boolean;
}

const tool = (name: string, input: object, text: string, metadata: object): Happening => {
  const state = { status: "completed", input, content: [{ type: "text", text }], metadata };
  const call = { type: "tool", id: JSON.stringify([input, metadata]), name, state };
  return { call, message: { type: "assistant", content: [call], finish: "tool-calls" } };
};
const GREEN = "# tests 2\n# pass 2\n# fail 0";
const edit = (newString: string) => tool("edit", { path: "a.js", oldString: "1", newString }, "Edited", {});
const PASS = tool("shell", { command: "npm test" }, GREEN, { exit: 0 });
const FAIL = tool("shell", { command: "npm test" }, "# tests 2\n# pass 1\n# fail 1", { exit: 1 });
const BY_PERSON = { message: { type: "shell", id: "m", command: "npm test", exit: 0, output: { output: GREEN } } };
const BY_PERSON_IN_1 = [
  {
    info: { role: "user" },
    parts: [{ type: "text", text: "The following tool was executed by the user", synthetic: true }],
  },
  {
    info: { role: "assistant" },
    parts: [
      { type: "tool", tool: "bash", state: { status: "completed", input: { command: "npm test" }, output: GREEN } },
    ],
  },
].map((message) => ({ message }));
const unseen = (happening: Happening) => ({ ...happening, seen: false });
const undone = (happening: Happening) => ({ ...happening, kept: false });

test.for<[string, Happening[], boolean]>([
  ["an edit and no run", [edit("2")], true],
  ["a failed run", [PASS, edit("2"), FAIL], true],
  ["a failed run from before the install", [edit("2"), FAIL].map(unseen), true],
  ["a passing run from before the install", [edit("2"), PASS].map(unseen), false],
  ["a run that the person made with !", [edit("2"), BY_PERSON], false],
  ["the same in version 1", [edit("2"), ...BY_PERSON_IN_1], false],
  ["output that the person pasted", [edit("2"), { message: { type: "user", text: "I ran them: 2 passed" } }], false],
  ["a failure that the person undid", [PASS, undone(edit("2")), undone(FAIL)], false],
  ["an edit after a compaction", [undone(PASS), edit("3"), FAIL], true],
])("%s", async ([, happenings, isBlocked]) => {
  const box = gitProject({ "package.json": '{"scripts":{"test":"node --test"}}', "a.js": "1\n" });
  const send = (name: string, fields: object) =>
    hook(box, { opencode_event: name, lineage: ["ses_1"], cwd: box.project, ...fields });
  if (happenings[0]?.seen !== false) await send("SessionStart", { histories: [[]] });
  const history = [];
  for (const { message, call, seen = true, kept = true } of happenings) {
    const time = { created: Date.now() };
    if (kept) history.push("info" in message ? { ...message, info: { ...message.info, time } } : { ...message, time });
    if (call && seen) await send("AfterTool", { call });
  }
  const reply = { type: "assistant", content: [{ type: "text", text: "All tests pass." }], finish: "stop" };
  const answer = await send("Stop", { histories: [[...history, reply]] });
  expect(answer).toEqual(isBlocked ? { block: expect.stringContaining("All tests pass") } : undefined);
});
