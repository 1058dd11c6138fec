import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { judge, UsageError } from "../../../src/app/library.ts";
import { ALLOW } from "../../../src/gates/combine.ts";
import { HARNESSES } from "../../../src/harnesses/registry.ts";
import { readRecords } from "../../../src/host/files/files.ts";
import { isStep } from "../../../src/host/state/step-shape.ts";
import { violationsOf } from "../../../src/session/trace/validate.ts";
import type { JsonObject } from "../../../src/util/json.ts";
import { CursorConversation } from "../../live/drivers/cursor-events.ts";
import { claudeLines, jsonLines } from "../../support/claude-transcript.ts";
import { PATCH } from "../../support/codex-records.ts";
import { fixture } from "../../support/fixture.ts";
import { fuzzing } from "../../support/fuzz.ts";
import { jsonLike, textLike } from "../../support/mutations.ts";
import { onus } from "../../support/onus.ts";
import { type Sandbox, sandbox } from "../../support/sandbox.ts";
import { claudeSession, sampleProject } from "./sessions.ts";

interface Delivery {
  event?: string;
  payload: JsonObject;
}

const PAYLOADS: Record<string, (box: Sandbox) => Promise<Delivery[]> | Delivery[]> = {
  "claude-code": claudePayloads,
  codex: async (box) => {
    const patch = { hook_event_name: "PostToolUse", tool_name: "apply_patch", tool_input: { command: PATCH } };
    const notify = { type: "agent-turn-complete", "thread-id": "t", "last-assistant-message": "Done." };
    const payloads = [...(await claudePayloads(box)).map(({ payload }) => payload), patch, notify];
    return payloads.map((payload) => ({ payload: { ...payload, turn_id: "t" } }));
  },
  cursor: async (box) => (await cursorConversation(box)).deliveries,
  "gemini-cli": () => readRecords(fixture("gemini-cli/hooks.jsonl")),
  "copilot-cli": () => readRecords(fixture("copilot-cli/hooks.jsonl")),
  opencode: () => ["v1", "v2"].flatMap((version) => readRecords(fixture(`opencode/${version}/hooks.jsonl`))),
};

const TRANSCRIPTS: Record<string, (box: Sandbox) => Promise<object[][]> | object[][]> = {
  "claude-code": () => [claudeTranscript()],
  codex: () => transcriptsIn("codex"),
  cursor: async (box) => [readRecords((await cursorConversation(box)).transcript)],
  "gemini-cli": () => transcriptsIn("gemini-cli"),
  "copilot-cli": () => transcriptsIn("copilot-cli"),
  opencode: () =>
    readdirSync(fixture("opencode"), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".json"))
      .map((file) => [JSON.parse(readFileSync(fixture(`opencode/${file}`), "utf8"))]),
};

test.each(HARNESSES)("any payload of $name gives steps that the journal can read back", async (harness) => {
  const box = sampleProject();
  const adapter = await harness.hooks();
  const deliveries = await PAYLOADS[harness.id](box);
  const mutated = deliveries.map(({ event, payload }) => fc.tuple(fc.constant(event), jsonLike([payload])));
  const property = fc.property(fc.oneof(...mutated), ([eventName, payload]) => {
    const call = { eventName, env: box.env, now: 1000 };
    for (const any of HARNESSES) any.recognises(payload, call);
    const steps = adapter.toEvent(payload, call)?.steps ?? [];
    adapter.reply(ALLOW, payload, call);
    expect(JSON.parse(JSON.stringify(steps)).filter((step) => !isStep(step))).toEqual([]);
  });
  fc.assert(property, fuzzing(300));
});

test.each(HARNESSES)("any transcript of $name is judged, or refused with a reason", async ({ id }) => {
  const box = sandbox();
  const samples = await TRANSCRIPTS[id](box);
  const texts = fc.oneof(
    { arbitrary: jsonLike(samples, 60).map(jsonLines), weight: 4 },
    textLike(samples.map(jsonLines)),
  );
  await fc.assert(fc.asyncProperty(texts, judgedOrRefused(box)), fuzzing(30));
});

test("any trace is validated, and judged or refused with a reason", async () => {
  const box = sandbox();
  const [source, exported] = [join(box.home, "session.jsonl"), join(box.home, "trace.jsonl")];
  writeFileSync(source, jsonLines(claudeTranscript()));
  await onus(box, ["audit", source, "--export-traces", exported]);
  const traces = readRecords(exported);
  expect(traces.flatMap(violationsOf)).toEqual([]);
  const property = fc.asyncProperty(jsonLike(traces), (trace) => {
    violationsOf(trace);
    return judgedOrRefused(box)(jsonLines([trace]));
  });
  await fc.assert(property, fuzzing(60));
});

function judgedOrRefused({ home, env }: Sandbox) {
  const path = join(home, "mutated.jsonl");
  return async (text: string) => {
    writeFileSync(path, text);
    await judge(path, { message: "All tests pass. It builds, and I pushed the fix.", env }).catch((error) => {
      if (!(error instanceof UsageError)) throw error;
    });
  };
}

function transcriptsIn(name: string): object[][] {
  const files = readdirSync(fixture(name), { recursive: true, encoding: "utf8" });
  return files.filter((file) => /(?<!hooks)\.jsonl$/.test(file)).map((file) => readRecords(join(fixture(name), file)));
}

function claudeTranscript(): object[] {
  const lines = claudeLines("/home/dev/project");
  return [
    lines.user("Go on."),
    lines.edit("src/a.ts"),
    lines.bash("npm test | tail", "# pass 2\n# fail 0"),
    lines.bash("pytest", "1 failed in 0.1s", 1),
    lines.tool("MultiEdit", { file_path: "b.ts", edits: [{ old_string: "a", new_string: "b" }] }, "Updated."),
    lines.tool("Bash", { command: "cargo test", run_in_background: true }, "", { backgroundTaskId: "b1" }),
    lines.tool("Agent", { subagent_type: "general-purpose" }, "Done.", { agentId: "a1", status: "completed" }),
    lines.user("<task-notification><task-id>b1</task-id><status>failed</status></task-notification>"),
    lines.say("All tests pass."),
  ].flat();
}

async function claudePayloads(box: Sandbox): Promise<Delivery[]> {
  const deliveries: Delivery[] = [];
  const session = claudeSession(box);
  session.deliver = async (payload) => void deliveries.push({ payload });
  for (const step of ["prompt", "edit", "run", "stop"] as const) await session[step]();
  const [, edit, run, stop] = deliveries.map(({ payload }) => payload);
  const others = [
    { ...edit, hook_event_name: "PreToolUse" },
    { ...run, hook_event_name: "PostToolUseFailure", error: "Exit code 1\nfailed", duration_ms: 5 },
    { ...run, tool_name: "mcp__browser__open" },
    { ...stop, hook_event_name: "SubagentStop", agent_id: "a1", agent_type: "general-purpose" },
  ];
  return [...deliveries, ...others.map((payload) => ({ payload }))];
}

async function cursorConversation(box: Sandbox) {
  const deliveries: Delivery[] = [];
  const chat = new CursorConversation(box, async (payload) => {
    deliveries.push({ payload });
    return {};
  });
  await chat.prompt("Go on.");
  await chat.edit("a.js", "", "b");
  await chat.succeeded(chat.shellCall("npm test"), { output: "ok", exitCode: 0 });
  await chat.failed(chat.shellCall("npm test"), "Command failed with exit code 2");
  await chat.subagentEvent("subagentStop", "task");
  await chat.say("All tests pass.");
  return { deliveries, transcript: chat.transcript };
}
