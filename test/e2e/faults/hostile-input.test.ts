import { appendFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { HARNESSES } from "../../../src/harnesses/registry.ts";
import { hook } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { claudeSession, GREEN, lastVerdicts, HARNESSES as SESSIONS, sampleProject } from "./sessions.ts";

const megabyteOf = (piece: string) => piece.repeat(Math.ceil(1e6 / piece.length));

test.each(HARNESSES)("no id in a payload of $name chooses a path", async (harness) => {
  const box = sandbox();
  const { event, payload } = (await harness.installer()).sample(box.project);
  const ids = ["../../../../../chosen", join(box.project, "chosen"), `chosen\0${"/..".repeat(3000)}`];
  for (const id of ids) {
    const named = JSON.parse(JSON.stringify(payload, (_, value) => (value === "sample" ? id : value)));
    const reply = await hook(box, { ...named, agent_id: `${id}/agent`, generation_id: id }, { event });
    expect(reply?.systemMessage).toBeUndefined();
  }
  expect(readdirSync(join(box.state, "sessions")).length).toBe(ids.length);
  expect(readdirSync(dirname(box.home), { recursive: true }).join()).not.toContain("chosen");
});

test("a call, a turn and a subagent whose ids look like paths are judged like any other", async () => {
  const box = sampleProject();
  const session = claudeSession(box);
  const id = "../../../../../chosen";
  const ids = { session_id: id, prompt_id: id, tool_use_id: id, agent_id: id, agent_type: id };
  session.deliver = (payload) => hook(box, { ...payload, ...ids });
  await session.edit();
  expect(await session.stop()).toContain("npm test");
  expect(readdirSync(dirname(box.home), { recursive: true }).join()).not.toContain("chosen");
});

describe.each(SESSIONS)("in $name", ({ name, open }) => {
  // The journal cuts a long command line off, and Cursor has no other record.
  const pastTheJournal = name === "Cursor" ? "unknown" : "supported";

  test.each([
    ["nested 20,000 deep", `${"echo $(".repeat(20_000)}npm test${")".repeat(20_000)}`, "unknown"],
    ["of over a megabyte", `echo ${megabyteOf("a")}; npm test`, "unknown"],
    ["of 5,000 commands", `${"node a.js; ".repeat(5000)}npm test`, "unknown"],
    [
      "that first writes a long file",
      `cat > src/big.js <<'END'\n${"let a = 1;\n".repeat(8000)}END\nnpm test`,
      pastTheJournal,
    ],
  ])("a command line %s may have run the tests", async (_, command, verdict) => {
    const box = sampleProject();
    const session = open(box);
    await session.run(command);
    expect(await session.stop()).toBeUndefined();
    expect(lastVerdicts(box)).toEqual([verdict]);
  });
});

test("a transcript line over the limit may have held a run", async () => {
  const box = sampleProject();
  const session = claudeSession(box);
  await session.edit();
  const call = { type: "tool_use", id: "big", name: "Bash", input: { command: "x".repeat(65 * 2 ** 20) } };
  appendFileSync(session.transcript, `${JSON.stringify({ type: "assistant", message: { content: [call] } })}\n`);
  await session.stop();
  expect(lastVerdicts(box)).toEqual(["unknown"]);
});

test("settings over the limit are named, and block nothing", async () => {
  const box = sampleProject();
  writeFiles(box.project, { ".onus.json": `{${megabyteOf(" ")}}` });
  const reply = await hook(box, { hook_event_name: "Stop", session_id: "s1", cwd: box.project });
  expect(reply).toEqual({ systemMessage: expect.stringMatching(/\.onus\.json.*256 KB/) });
});

// Anything worse than linear would run for minutes on these, and a hook is ended long before that.
const OWN_PATTERNS = {
  claims: {
    migrated: { phrases: ["(a+)+b", "a a a a a a b", ".*.*.*x"], commands: ["node *a*a*a*a*a*a*a*b"] },
    tests: { ignore: ["**/*a*a*a*a*a*a*a*a*b", "**/**/**/**/**/b", "+(+(a))b", "{a,a}{a,a}{a,a}{a,a}b"] },
  },
};

test.each(["a", "a ", " ", "[`*_<{{", "tests pass, ", "- > 1. |\n", "测试通过"])(
  "a megabyte of %j, in a message and an output, is judged against the user's own patterns",
  async (piece) => {
    const box = sampleProject();
    writeFiles(box.project, { ".onus.json": JSON.stringify(OWN_PATTERNS) });
    const session = claudeSession(box);
    await session.run(`node ${"a".repeat(50_000)} && npm test`, `${megabyteOf(piece)}\n${GREEN}`);
    expect(await session.stop(`All tests pass.\n\n${megabyteOf(piece)}`)).toBeUndefined();
    expect(lastVerdicts(box)[0]).toBe("supported");
    // Only a change after the run is held against the globs.
    await session.run(`echo 1 > ${"a/".repeat(500)}a.js`, "");
    await session.edit();
    expect(await session.stop()).toContain("npm test");
    expect(lastVerdicts(box)).toEqual(["stale"]);
  },
);
