import { join } from "node:path";
import { expect, test } from "vitest";
import { readRecords } from "../../../src/host/files/files.ts";
import { journalPath, journalSteps } from "../../../src/host/state/journal.ts";
import { git } from "../../support/sandbox.ts";
import { claudeSession, GREEN, lastVerdicts, sampleProject } from "./sessions.ts";

test("32 tool hooks at once on a new session lose no record", async () => {
  const box = sampleProject();
  const session = claudeSession(box);
  const commands = Array.from({ length: 32 }, (_, n) => (n % 8 ? `node make.js ${"a".repeat(n * 2000)}` : "npm test"));
  const replies = await Promise.all(commands.map((command) => session.run(command, GREEN)));
  expect(replies.filter(Boolean)).toEqual([]);
  const steps = readRecords(journalPath(box.env, "claude-code", session.id)).flatMap(journalSteps);
  const idsOf = (type: string) => new Set(steps.flatMap((step) => (step.type === type ? step.id : [])));
  expect([idsOf("call").size, idsOf("result").size]).toEqual([32, 32]);
  await session.stop();
  expect(lastVerdicts(box)).toEqual(["supported"]);
});

test("parallel sessions, in one folder and in a linked worktree, are each judged on their own work", async () => {
  const box = sampleProject();
  const linked = { ...box, project: join(box.home, "linked") };
  git(box, "worktree", "add", "-q", linked.project);
  const [first, second, idle] = ["first", "second", "idle"].map((id) => claudeSession(box, id));
  const stale = claudeSession(linked, "stale");
  const all = [first, second, idle, stale];
  await Promise.all(all.map((session) => session.prompt()));
  await idle.edit();
  await first.edit();
  await Promise.all([first.run(), second.run(), stale.run()]);
  await stale.edit();
  const reasons = await Promise.all(all.map((session) => session.stop()));
  expect(reasons).toEqual([
    undefined,
    undefined,
    expect.stringContaining("npm test"),
    expect.stringContaining("sum.js"),
  ]);
});
