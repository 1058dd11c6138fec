import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { journalPath } from "../../../src/host/state/journal.ts";
import { isObject, parseJson } from "../../../src/util/json.ts";
import { claudeLines, jsonLines } from "../../support/claude-transcript.ts";
import { onus } from "../../support/onus.ts";
import { type Sandbox, writeFiles } from "../../support/sandbox.ts";
import { claudeSession, cursorSession, HARNESSES, lastVerdicts, sampleProject } from "./sessions.ts";

vi.setConfig({ testTimeout: 180_000 });

type Damage = (text: string) => string;

const DAMAGE: [string, Damage][] = [
  ["garbage", (text) => "\0\xff{]\n".repeat(1 + (text.length >> 3))],
  ["truncated", (text) => text.slice(0, (text.length * 3) >> 2)],
  ["not an object", () => "[null]\n"],
  ["of the wrong shape", eachRecord((record) => misshapen(record, 1))],
  ["of the wrong shape inside", eachRecord((record) => misshapen(record, 2))],
  ["of the wrong shape deep inside", eachRecord((record) => misshapen(record, 3))],
  ["of a newer version", eachRecord((record) => ({ ...record, version: 999 }))],
];

test("with the whole state damaged in any way, a transcript's claims are judged as before", async () => {
  const box = sampleProject();
  const session = claudeSession(box);
  await onus(box, ["install", "--agent", "claude-code"]);
  writeFiles(box.project, { ".onus.json": '{"checks":[{"run":"true"}]}' });
  await onus(box, ["trust", "--yes"]);
  await session.prompt();
  await session.edit();
  await session.run();
  const message = "All tests pass. Lint is clean.";
  await session.stop(message);
  const intact = stateFiles(box);
  for (const [name, damage] of DAMAGE) {
    restore(box, intact, damage);
    for (const command of ["status", "explain", "install"]) {
      const { stderr } = await onus(box, [command]);
      expect(stderr, `${command}, ${name}`).toMatch(command === "explain" ? /^$|no decision/i : /^$/);
    }
    expect(await session.stop(message), name).toContain("Lint is clean");
    expect(lastVerdicts(box), name).toEqual(["supported", "no_command"]);
  }
});

test.each<[string, RegExp]>([
  ["the whole state", /./],
  ["the journal alone", /journal/],
])("where the journal is the only record, damage to %s accuses nobody and heals", async (_, names) => {
  const box = sampleProject();
  const session = cursorSession(box);
  await session.prompt();
  await session.run();
  await session.edit();
  await session.run();
  await session.stop();
  const intact = stateFiles(box);
  for (const [name, damage] of DAMAGE) {
    restore(box, intact, damage, names);
    expect(await session.stop(), name).toBeUndefined();
    expect(lastVerdicts(box).join(), name).toMatch(/^(unknown|supported)$/);
  }
  await session.prompt();
  await session.edit();
  await session.run();
  await session.edit();
  expect(await session.stop()).toContain("sum.js");
});

test.each(HARNESSES)("$name: whichever record the journal lacks, an honest claim stands", async ({ name, open }) => {
  const box = sampleProject();
  const session = open(box);
  for (const step of ["prompt", "run", "prompt", "edit", "run", "edit", "run"] as const) await session[step]();
  const path = journalPath(box.env, name.toLowerCase().replace(" ", "-"), session.id);
  const records = readFileSync(path, "utf8").split("\n").filter(Boolean);
  const transcript = readFileSync(session.transcript);
  for (const lost of records.keys()) {
    writeFileSync(path, `${records.toSpliced(lost, 1).join("\n")}\n`);
    writeFileSync(session.transcript, transcript);
    for (const [cache] of stateFiles(box)) if (cache.includes("ledger")) rmSync(cache);
    expect(await session.stop(), `without record ${lost}`).toBeUndefined();
  }
});

test("a turn whose hooks all went missing until its stop accuses nobody", async () => {
  const session = cursorSession(sampleProject());
  for (const step of ["prompt", "run", "edit"] as const) await session[step]();
  const { deliver } = session;
  session.deliver = async () => undefined;
  await session.prompt();
  await session.run();
  session.deliver = deliver;
  expect(await session.stop()).toBeUndefined();
});

test("a transcript that is cut, replaced or rewritten between two stops accuses nobody", async () => {
  const box = sampleProject();
  const session = claudeSession(box);
  for (const step of ["prompt", "edit", "run", "stop"] as const) await session[step]();
  const whole = readFileSync(session.transcript, "utf8");
  const lines = whole.split(/(?<=\n)/);
  const other = claudeLines("/elsewhere", undefined, { sessionId: "other" });
  const versions = {
    emptied: "",
    "cut after the edit": lines.slice(0, 3).join(""),
    "cut after the run's call": lines.slice(0, 4).join(""),
    "cut inside the run's result": whole.slice(0, whole.indexOf("# pass")),
    "without its start": lines.slice(4).join(""),
    "replaced by another session's": jsonLines([other.user("Hello."), other.say("Hello.")]),
    "written twice": whole + whole,
  };
  for (const [name, text] of Object.entries(versions)) {
    writeFileSync(session.transcript, text);
    expect(await session.stop(), name).toBeUndefined();
  }
});

function stateFiles({ state }: Sandbox): [path: string, text: string][] {
  const files = readdirSync(state, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [path, readFileSync(path, "latin1")]);
}

function restore({ state }: Sandbox, files: [string, string][], damage: Damage, names = /./): void {
  for (const [path] of stateFiles({ state } as Sandbox)) rmSync(path);
  for (const [path, text] of files) {
    writeFiles("/", { [path]: "" });
    writeFileSync(path, names.test(path) ? damage(text) : text, "latin1");
  }
}

function eachRecord(change: (record: object) => unknown): Damage {
  const changed = (line: string) => (isObject(parseJson(line)) ? JSON.stringify(change(JSON.parse(line))) : line);
  return (text) => text.split("\n").map(changed).join("\n");
}

/** Everything at this depth gets another type, except what says which kind of record it is. */
function misshapen(value: unknown, depth: number): unknown {
  if (depth === 0) return typeof value === "object" ? null : { was: value };
  if (Array.isArray(value)) return value.map((item) => misshapen(item, depth - 1));
  if (!isObject(value)) return value;
  const spoil = ([key, inner]) => [key, key === "version" || key === "type" ? inner : misshapen(inner, depth - 1)];
  return Object.fromEntries(Object.entries(value).map(spoil));
}
