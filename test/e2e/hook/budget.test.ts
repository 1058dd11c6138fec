import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readDecisions } from "../../../src/host/state/decision-log.ts";
import { lastFired } from "../../../src/host/state/last-fired.ts";
import { SKIP_TOKEN } from "../../../src/model/skip.ts";
import { CLAIM, unbackedSession } from "../../support/claude-session.ts";
import { hook } from "../../support/onus.ts";
import { type Sandbox, writeFiles } from "../../support/sandbox.ts";

const AGAIN = { stop_hook_active: true };
const NOTIFICATION = "<task-notification>\n<status>completed</status>\n</task-notification>";

function kindOf(reply: Record<string, unknown> | undefined): unknown {
  return reply?.decision ?? (reply?.systemMessage ? "notice" : "silence");
}

async function replies(box: Sandbox, ...payloads: object[]): Promise<unknown[]> {
  const kinds = [];
  for (const payload of payloads) kinds.push(kindOf(await hook(box, payload)));
  return kinds;
}

test("an agent that never complies is let go after the cap, and the log tells the story", async () => {
  const { box, stop } = unbackedSession();
  expect(await replies(box, stop(), stop(AGAIN))).toEqual(["block", "block"]);
  expect(await hook(box, stop(AGAIN))).toEqual({ systemMessage: expect.stringMatching(/Still unbacked.*tests/) });
  expect([...readDecisions(box.env)].reverse()).toMatchObject([
    { action: "block", followsBlock: false, session: "s1", root: box.project, judgements: [{ reason: "no_command" }] },
    { action: "block", followsBlock: true, capReached: false },
    { action: "allow", followsBlock: true, capReached: true },
  ]);
});

test("a withdrawn claim is logged, and the quiet stops after it are not", async () => {
  const { box, stop } = unbackedSession();
  const honest = stop({ last_assistant_message: "I did not run the tests." });
  expect(await replies(box, stop(), honest, honest)).toEqual(["block", "silence", "silence"]);
  expect([...readDecisions(box.env)]).toMatchObject([{ followsBlock: true, findings: [] }, { action: "block" }]);
});

test.each([
  ["a person's prompt", "Try again.", "block"],
  ["a notification", NOTIFICATION, "notice"],
  ["our own feedback", "Stop hook feedback:\nOnus: run the tests.", "notice"],
])("after the cap and %s", async (_, prompt, expected) => {
  const { box, stop, event } = unbackedSession();
  writeFiles(box.project, { ".onus.json": '{ "maxBlocks": 1 }' });
  const first = event("UserPromptSubmit", { prompt: "Fix the sum." });
  const next = event("UserPromptSubmit", { prompt, prompt_id: "p2" });
  const kinds = await replies(box, first, stop(), next, stop({ prompt_id: "p2" }));
  expect(kinds).toEqual(["silence", "block", "silence", expected]);
});

test.each([
  ["a person's prompt", "Try again.", {}, "block"],
  ["a notification", NOTIFICATION, { origin: { kind: "task-notification" } }, "notice"],
])("with only Stop hooks, after the cap and %s", async (_, prompt, marks, expected) => {
  const { box, stop, write, edit } = unbackedSession();
  writeFiles(box.project, { ".onus.json": '{ "maxBlocks": 1 }' });
  expect(await replies(box, stop())).toEqual(["block"]);
  write("user", prompt, marks);
  edit();
  expect(await replies(box, stop({ prompt_id: "p2" }))).toEqual([expected]);
});

test.each<[string, object, string]>([
  ["another tool's block does not silence us", AGAIN, "block"],
  ["without a session id, a first stop is blocked", { session_id: undefined }, "block"],
  ["without a session id, a continued stop is let go", { ...AGAIN, session_id: undefined }, "notice"],
  ["a session id cannot choose a path", { session_id: "../../../escape" }, "block"],
])("%s", async (_, fields, expected) => {
  const { box, stop } = unbackedSession();
  expect(await replies(box, stop(fields))).toEqual([expected]);
  expect(readdirSync(join(box.home, ".local"))).toEqual(["state"]);
});

test("warn mode tells the user and never blocks", async () => {
  const { box, stop } = unbackedSession();
  const reply = await hook(box, stop(), { env: { ONUS_MODE: "warn" } });
  expect(reply).toEqual({ systemMessage: expect.stringContaining("warn mode") });
});

test("32 different stops at once get exactly the cap between them, and all are logged", async () => {
  const { box, stop } = unbackedSession();
  const stops = Array.from({ length: 32 }, (_, index) => stop({ last_assistant_message: `Step ${index}. ${CLAIM}` }));
  const kinds = (await Promise.all(stops.map((payload) => hook(box, payload)))).map(kindOf);
  expect(kinds.filter((kind) => kind === "block")).toHaveLength(2);
  expect([...readDecisions(box.env)].map(({ faults }) => faults)).toEqual(stops.map(() => []));
});

test("stops delivered twice at once are answered once and counted once", async () => {
  const { box, stop } = unbackedSession();
  const rounds = [];
  for (const payload of [stop(), stop(AGAIN), stop(AGAIN)]) {
    const whenReading = barrier(2);
    const twins = await Promise.all([hook(box, payload, { whenReading }), hook(box, payload, { whenReading })]);
    rounds.push(twins.map(kindOf).sort().join(" "));
  }
  expect(rounds).toEqual(["block silence", "block silence", "notice silence"]);
});

test("a tool result delivered again is recorded once", async () => {
  const { box, event } = unbackedSession();
  const fields = { tool_name: "Bash", tool_input: { command: "npm test" }, tool_response: { stdout: "# pass 1" } };
  const journalBytes = () =>
    stateEntries(box)
      .filter((path) => /journal/.test(path) && statSync(path).isFile())
      .reduce((sum, path) => sum + statSync(path).size, 0);
  await hook(box, event("PostToolUse", { ...fields, tool_use_id: "t1" }));
  const once = journalBytes();
  await hook(box, event("PostToolUse", { ...fields, tool_use_id: "t1" }));
  expect(journalBytes()).toBe(once);
  await hook(box, event("PostToolUse", { ...fields, tool_use_id: "t2" }));
  expect(journalBytes()).toBeGreaterThan(once);
});

test("the skip token waives one turn", async () => {
  const { box, stop, event } = unbackedSession();
  const prompt = (text: string) => event("UserPromptSubmit", { prompt: text });
  const kinds = await replies(box, prompt(`Fix it ${SKIP_TOKEN}`), stop(), prompt("Go on."), stop());
  expect(kinds).toEqual(["silence", "silence", "silence", "block"]);
});

test("the skip token counts when only the transcript shows it", async () => {
  const { box, stop } = unbackedSession(`Fix it ${SKIP_TOKEN}`);
  expect(await replies(box, stop())).toEqual(["silence"]);
});

test("the skip token means nothing from a notification or the agent, and is not repeated", async () => {
  const { box, stop, event } = unbackedSession();
  await hook(box, event("UserPromptSubmit", { prompt: `${NOTIFICATION} ${SKIP_TOKEN}` }));
  const reply = await hook(box, stop({ last_assistant_message: `${CLAIM} ${SKIP_TOKEN}` }));
  expect(reply).toEqual({ decision: "block", reason: expect.not.stringContaining(SKIP_TOKEN) });
});

test("state is private, and shows when the hook last fired", async () => {
  const { box, stop } = unbackedSession();
  expect(lastFired(box.env, "claude-code")).toBeUndefined();
  await hook(box, stop());
  expect(lastFired(box.env, "claude-code")).toBeGreaterThan(0);
  // Git chooses the modes of what it writes, inside a folder that is private.
  const ours = [box.state, ...stateEntries(box)].filter((path) => !/workspaces\/\w+\//.test(path));
  expect(ours.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

/** Resolves for all callers once the last has called. */
function barrier(callers: number): () => Promise<void> {
  const waiting: (() => void)[] = [];
  return () =>
    new Promise((resolve) => {
      if (waiting.push(resolve) === callers) for (const release of waiting) release();
    });
}

function stateEntries({ state }: Sandbox): string[] {
  return readdirSync(state, { recursive: true, encoding: "utf8" }).map((name) => join(state, name));
}
