import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { claudeLines, jsonLines } from "../../test/support/claude-transcript.ts";
import { fuzzing } from "../../test/support/fuzz.ts";
import { sandbox } from "../../test/support/sandbox.ts";
import { assembleRecord } from "../evidence/ledger/record.ts";
import { edit, FAIL, judge, PASS, ROOT, sh } from "../gates/claims/session.test-helper.ts";
import { transcripts } from "../harnesses/claude-code/transcript.ts";
import { resumeLedger } from "./resume.ts";

const [format] = transcripts.formats;
const ACTIONS = [
  (c) => c.user("Go on."),
  (c) => c.say("Working."),
  (c) => c.bash("npm test | tail", PASS),
  (c) => c.bash("pytest && sed -i s/a/b/ é.py", FAIL, 1),
  (c) => c.bash("ls", "a"),
  (c) => c.edit("src/a.ts"),
  (c) => c.use("Bash", { command: "go test ./..." }, "late"),
  (c) => c.result("late", "ok  \tshop\t0.1s"),
  (c) => c.tool("Bash", { command: "cargo test" }, "", { stdout: "", backgroundTaskId: "b1" }),
  (c) => c.user("<task-notification><task-id>b1</task-id><status>failed</status></task-notification>"),
  () => ({ type: "progress", data: "x" }),
];

async function recordOf(path, cacheFolder, using = format) {
  const { ledger } = await resumeLedger({ path, format: using }, cacheFolder);
  return JSON.parse(JSON.stringify(assembleRecord({ main: ledger, subagents: [] }, () => undefined)));
}

test("a ledger resumed at any bytes equals one read from scratch, without the prefilter", async () => {
  const { home } = sandbox();
  let round = 0;
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...ACTIONS), { maxLength: 25 }),
    fc.array(fc.nat(1000), { maxLength: 6 }),
    async (actions, cuts) => {
      const c = claudeLines(ROOT);
      const bytes = Buffer.from(jsonLines(actions.map((action) => action(c))));
      const path = join(home, `${round++}.jsonl`);
      for (const cut of cuts.toSorted((a, b) => a - b)) {
        writeFileSync(path, bytes.subarray(0, Math.floor((bytes.length * cut) / 1000)));
        await recordOf(path, home);
      }
      writeFileSync(path, bytes);
      expect(await recordOf(path, home)).toEqual(await recordOf(path, undefined, { ...format, wants: undefined }));
    },
  );
  await fc.assert(property, fuzzing(150));
});

test.each([
  ["cut short", (c) => [c.user("Go.")]],
  ["replaced by another of the same size", (c) => [c.user("Go."), c.bash("npm lint", PASS)]],
  ["rewritten longer", (c) => [c.user("Stop."), c.edit("a.ts"), c.bash("pytest", FAIL, 1)]],
])("a transcript that was %s is read afresh", async (_name, lines) => {
  const { home } = sandbox();
  const path = join(home, "s.jsonl");
  const c = claudeLines(ROOT);
  writeFileSync(path, jsonLines([c.user("Go."), c.bash("npm test", PASS)]));
  await recordOf(path, home);
  expect(readdirSync(home).length).toBe(2);
  writeFileSync(path, jsonLines(lines(claudeLines(ROOT))));
  expect(await recordOf(path, home)).toEqual(await recordOf(path, undefined));
});

test("a stored ledger that is damaged in its middle is rebuilt", async () => {
  const { home, project } = sandbox();
  const path = join(project, "s.jsonl");
  const c = claudeLines(ROOT);
  const filler = () => Array.from({ length: 5 }, () => c.bash("npm test", PASS));
  writeFileSync(path, jsonLines([c.user("Go."), ...filler(), c.bash("pytest", FAIL, 1), ...filler()]));
  const sound = await recordOf(path, home);
  const cache = join(home, readdirSync(home)[0]);
  const text = readFileSync(cache, "utf8");
  expect(text).toContain("pytest");
  writeFileSync(cache, text.replaceAll("pytest", "pytost"));
  expect(await recordOf(path, home)).toEqual(sound);
});

test.each([
  ["looks evict no run", () => sh("ls src"), "supported"],
  ["an evicted run gives unknown", () => edit("README.md"), "unknown"],
])("%s", (_name, filler, verdict) => {
  const steps = [sh("npm test", PASS), ...Array.from({ length: 1000 }, filler)];
  expect(judge(steps, "All tests pass.").judgements[0].verdict).toBe(verdict);
});
