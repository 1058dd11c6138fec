import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import type { EventBody, HookEvent } from "../../model/event.ts";
import { approveChecks } from "../state/approvals.ts";
import { sessionFolder } from "../state/state-folder.ts";
import { loadSettings } from "./load.ts";
import { sessionSettings } from "./session-settings.ts";

const EVENTS: Record<string, EventBody & Pick<HookEvent, "agent">> = {
  start: { type: "session-start" },
  prompt: { type: "prompt", text: "go", human: true },
  notification: { type: "prompt", text: "done", human: false },
  tool: { type: "after-tool" },
  stop: { type: "stop", continued: false },
  substop: { type: "stop", continued: false, agent: { id: "a" } },
};
const MAKE = { checks: [{ run: "make" }] };
const rules = (...reads: string[]) => ({ writes: { rules: [{ to: "a", requiresReadOf: reads }] } });

/** Plays a script of events and file changes. `change` writes `after` over `before`, and `a+b` overlap. */
async function play(script: string, before: object = {}, after: object | string = { mode: "off" }) {
  const { project, home, env } = sandbox();
  const text = typeof after === "string" ? after : JSON.stringify(after);
  const notices: string[] = [];
  let root = project;
  let sessionId = "one";
  let last: Awaited<ReturnType<typeof sessionSettings>> | undefined;
  const actions: Record<string, () => unknown> = {
    change: () => writeFiles(root, { ".onus.json": text }),
    resave: () => writeFiles(root, { ".onus.json": `${text}\n` }),
    delete: () => rmSync(join(root, ".onus.json")),
    "change-user": () => writeFiles(home, { ".config/onus/config.json": text }),
    "touch-user": () => writeFiles(home, { ".config/onus/config.json": "{}" }),
    trust: async () => approveChecks(env, root, (await loadSettings({ root, env })).settings.checks),
    move: () => (root = join(project, "other")),
    "new-session": () => (sessionId = "two"),
    damage: () => writeFileSync(join(sessionFolder(env, "test", sessionId), "settings.jsonl"), '{"version":1}\n{}'),
    "no-state": () => Object.assign(env, { ONUS_HOME: join(project, ".onus.json", "state") }),
  };
  writeFiles(project, { ".onus.json": JSON.stringify(before) });
  const perform = async (word: string) => {
    const body = EVENTS[word];
    if (!body) return (actions[word] as () => unknown)();
    last = await sessionSettings({ ...body, harness: "test", sessionId, cwd: root, at: 0, steps: [] }, root, env);
    notices.push(...last.notices);
  };
  for (const step of script.split(" ")) await Promise.all(step.split("+").map(perform));
  return { ...last, notices };
}

test.each([
  ["start change prompt", "off", 0],
  ["prompt stop change prompt tool stop", "off", 0],
  ["prompt stop change substop prompt", "off", 0],
  ["prompt stop change start prompt", "off", 0],
  ["prompt stop change-user prompt", "off", 0],
  ["prompt stop move change prompt", "off", 0],
  ["prompt change tool stop resave prompt", "off", 1],
  ["prompt change tool new-session prompt", "off", 1],
  ["prompt damage change tool", "off", 0],
  ["no-state prompt change tool", "off", 0],
  ["prompt change tool tool stop prompt stop prompt", "block", 1],
  ["prompt change stop prompt", "block", 1],
  ["prompt change tool+tool+tool", "block", 1],
  ["prompt stop change prompt+prompt tool", "off", 0],
  ["prompt change prompt", "block", 1],
  ["prompt change start stop prompt", "block", 1],
  ["prompt substop change prompt", "block", 1],
  ["prompt stop tool change prompt", "block", 1],
  ["prompt stop change notification stop prompt", "block", 1],
  ["prompt change-user stop", "block", 1],
  ["prompt move change tool stop prompt", "block", 1],
])("%s leaves the mode at %s", async (script, mode, noticeCount) => {
  const { settings, notices } = await play(script);
  expect([settings?.mode, notices.length]).toEqual([mode, noticeCount]);
});

test("the person's edit to one file does not let in the agent's edit to another", async () => {
  expect((await play("prompt change stop touch-user prompt")).settings?.mode).toBe("block");
});

const LOOSENINGS: [strict: object, loose: object][] = [
  [{ mode: "warn" }, { mode: "off" }],
  [{ preset: "strict" }, {}],
  [{}, { maxBlocks: 0 }],
  [{ claims: { tests: {} } }, { claims: { tests: { action: "warn" } } }],
  [{ claims: { fixed: { action: "block" } } }, { claims: { fixed: {} } }],
  [{ claims: { tests: {} } }, { claims: { tests: { commands: ["true"] } } }],
  [{ claims: { tests: {} } }, { claims: { tests: { ignore: ["**"] } } }],
  [{ claims: { own: { phrases: ["a", "b"] } } }, { claims: { own: { phrases: ["a"] } } }],
  [{ claims: { own: { phrases: ["a"], commands: ["b"] } } }, {}],
  [MAKE, {}],
  [rules("b"), rules("b", "c")],
  [rules("b"), { writes: { rules: [] } }],
  [{ writes: {} }, {}],
  [{ writes: {} }, { writes: { freshMinutes: 99 } }],
  [{ writes: {} }, { writes: { largeWriteBytes: 9999 } }],
  [{ writes: { askOnLargeWrite: true } }, { writes: {} }],
  [{ stats: { requiredFor: ["a"] } }, {}],
  [{}, { excuses: { investigate: false } }],
  [{}, { excuses: { timeoutSeconds: 1 } }],
];

test.each(LOOSENINGS)("mid-turn, %j does not become %j, but the reverse applies at once", async (strict, loose) => {
  const { settings } = await play("prompt", strict);
  expect(await play("prompt change tool", strict, loose)).toMatchObject({ settings, notices: [expect.any(String)] });
  expect(await play("prompt change tool", loose, strict)).toMatchObject({ settings, notices: [] });
});

test.each(["delete", "change"])("a file lost or broken by %s keeps the earlier settings", async (action) => {
  const { settings, notices } = await play(`prompt ${action} tool stop prompt`, { preset: "strict" }, "{");
  expect([settings?.preset, notices.length]).toEqual(["strict", 1]);
});

test("settings that are broken from the start are an error", async () => {
  await expect(play("change prompt", {}, "{")).rejects.toThrow(".onus.json:1");
});

test.each([
  ["trust prompt tool", true, "make"],
  ["prompt stop trust prompt tool", true, "make"],
  ["prompt trust tool stop trust prompt", true, "make"],
  ["trust prompt change tool", true, "make"],
  ["trust prompt change trust tool", true, "make"],
  ["trust prompt change stop trust prompt", true, "true"],
  ["prompt trust tool", false, "make"],
  ["prompt trust stop prompt", false, "make"],
  ["prompt trust tool new-session prompt", false, "make"],
  ["trust prompt stop change prompt", false, "true"],
  ["trust prompt move change tool", false, "true"],
  ["prompt move change trust tool", false, "true"],
])("%s: approved is %s, for %s", async (script, checksApproved, run) => {
  const result = await play(script, MAKE, { checks: [{ run: "true" }] });
  expect(result).toMatchObject({ checksApproved, settings: { checks: [{ run }] } });
});

test("the agent gains no commands through the user's file", async () => {
  const after = { ...MAKE, excuses: { runners: [{ command: ["x"] }] } };
  const { settings } = await play("prompt change-user stop prompt", {}, after);
  expect(settings).toMatchObject({ checks: [], excuses: { runners: [] } });
});
