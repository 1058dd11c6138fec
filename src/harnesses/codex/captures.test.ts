import { copyFileSync, mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { header, temporaryFolder, verdictsOf, writeRollout } from "../../../test/support/codex-records.ts";
import { fixture } from "../../../test/support/fixture.ts";
import { replaySession } from "../../session/replay.ts";
import { identify, scanSteps } from "../transcript-file.ts";
import { codex } from "./index.ts";

const FIXTURES = fixture("codex");
const filesOf = (name: string) =>
  readdirSync(join(FIXTURES, name))
    .sort()
    .map((file) => join(FIXTURES, name, file));
const ALL = readdirSync(FIXTURES)
  .filter((name) => name !== "README.md")
  .flatMap(filesOf);

async function fileAt(path: string) {
  const file = await identify(path, [codex]);
  if (!file) throw new Error(`${path} was not recognised`);
  return file;
}

function copyInto(folder: string, path = ""): string {
  mkdirSync(folder, { recursive: true });
  copyFileSync(path, join(folder, basename(path)));
  return join(folder, basename(path));
}

test.each(["0.177-code", "0.177-direct", "0.177-stream", "0.130", "0.63", "0.29", "0.29-stream"])(
  "%s shows each edit and run once",
  async (name) => {
    const [path = ""] = filesOf(name);
    const { now } = await replaySession(await fileAt(path), { onStop() {} });
    const { entries, gaps } = now.record();
    const seen = entries.map((entry) => [
      entry.state,
      entry.type === "edit" ? entry.edits[0]?.path : entry.type === "run" && entry.command,
    ]);
    const [edit, run] = ["/home/dev/project/src/sum.js", "node --test --test-reporter=tap"];
    expect(seen).toEqual([
      ["ok", edit],
      ["failed", run],
      ["ok", edit],
      ["ok", run],
    ]);
    expect(gaps).toEqual([]);
    expect(await verdictsOf(path)).toBe("supported");
  },
);

test.each([
  ["0.145-code", 0, "supported"],
  ["0.177-subagent", 0, "stale"],
  ["0.177-fork", 1, "supported"],
])("%s, file %i, is %s", async (name, index, verdict) => {
  expect(await verdictsOf(filesOf(name)[index] ?? "")).toBe(verdict);
});

test.each(["0.177-subagent", "0.145-subagent"])(
  "%s: the child's copy of its parent's history is skipped",
  async (name) => {
    const [parent = "", child = ""] = filesOf(name);
    const types: string[] = [];
    const file = await fileAt(child);
    await scanSteps(child, file.format, { onStep: ({ type }) => void types.push(type) });
    expect(file.related).toMatchObject([{ relation: "parent", path: parent }]);
    expect((await fileAt(parent)).related).toMatchObject([{ relation: "subagent", path: child }]);
    expect(types.filter((type) => type !== "session" && type !== "notice")).toEqual(["call", "result", "message"]);
  },
);

test.each([
  ["in the day's folder", "sessions/2026/12/25", "supported"],
  ["a day off, by the time zone", "sessions/2026/12/24", "supported"],
  ["archived", "archived_sessions", "supported"],
  ["gone", "elsewhere", "unknown"],
])("a fork whose history is %s", async (_, folder, verdict) => {
  const home = temporaryFolder();
  const [base, fork] = filesOf("0.177-fork");
  copyInto(join(home, folder), base);
  expect(await verdictsOf(copyInto(join(home, "sessions/2027/01/09"), fork))).toBe(verdict);
});

test("a fork of a fork continues both, oldest first", async () => {
  const folder = temporaryFolder();
  const write = (id: string, base?: string) =>
    writeRollout(
      [header({ id, history_base: { thread_id: base, end_byte_offset: 9 } })],
      join(folder, `rollout-${id}.jsonl`),
    );
  const earlier = [write("first"), write("second", "first")];
  expect((await fileAt(write("third", "second"))).related).toEqual(
    earlier.map((path) => ({ relation: "history", path, endByte: 9 })),
  );
});

test("subagents are found at any depth and on a later day, but not those of other sessions", async () => {
  const home = temporaryFolder();
  const write = (day: string, id: string, parent?: string) => {
    const source = parent && { subagent: { thread_spawn: { parent_thread_id: parent, agent_role: "worker" } } };
    const path = writeRollout([header({ id, source })], join(home, `sessions/2026/01/${day}/rollout-${id}.jsonl`));
    utimesSync(path, new Date("2026-01-08"), new Date("2026-01-08"));
    return path;
  };
  write("07", "child", "root");
  write("08", "grandchild", "child");
  write("07", "stranger", "other");
  expect((await fileAt(write("05", "root"))).related).toMatchObject([
    { agent: "child", agentType: "worker" },
    { agent: "grandchild" },
  ]);
});

test("skipping lines, and storing the state after each, changes nothing", async () => {
  let skipped = 0;
  for (const path of ALL) {
    const { format } = await fileAt(path);
    const whole = format.initialState();
    let stored = JSON.stringify(whole);
    for (const line of readFileSync(path, "utf8").trimEnd().split("\n")) {
      const resumed = JSON.parse(stored);
      const isWanted = format.wants?.(Buffer.from(line)) ?? true;
      expect(isWanted ? format.read(JSON.parse(line), resumed) : []).toEqual(format.read(JSON.parse(line), whole));
      expect(resumed).toEqual(whole);
      stored = JSON.stringify(resumed);
      skipped += Number(!isWanted);
    }
  }
  expect(skipped).toBeGreaterThan(50);
});
