import { existsSync, truncateSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { pruneIfDue } from "./prune.ts";

const DAY = 86_400_000;
const SESSION = "sessions/0123456789abcdef/journal.jsonl";

function aged(state: string, name: string, days: number, megabytes = 0): string {
  const path = join(state, name);
  writeFiles(state, { [name]: "" });
  truncateSync(path, megabytes * 2 ** 20);
  const time = new Date(Date.now() - days * DAY);
  for (const touched of [path, dirname(path)]) utimesSync(touched, time, time);
  return path;
}

test.each([
  [SESSION, 31, 0, false],
  [SESSION, 29, 0, true],
  [SESSION, 2, 501, false],
  [SESSION, 0, 501, true],
  ["decisions/2020-01-01.jsonl", 91, 0, false],
  ["decisions/2020-01-01.jsonl", 60, 0, true],
  ["compiled/0123456789abcdef-v20.0.0-x64-tool.bin", 31, 0, false],
  ["sessions/my-notes/today.txt", 400, 0, true],
  ["backups/v1/2020-01-01T00-00-00.000Z-0123456789abcdef-settings.json", 366, 0, false],
  ["backups/v1/2020-01-01T00-00-00.000Z-0123456789abcdef-settings.json", 300, 0, true],
  ["backups/v1/settings.json", 400, 0, true],
])("%s, %d days old and %d MB: kept is %s", (name, days, megabytes, kept) => {
  const { state, env } = sandbox();
  const path = aged(state, name, days, megabytes);
  pruneIfDue(env, Date.now(), 1);
  expect(existsSync(path)).toBe(kept);
});

test("an old session that is still written to is kept whole", () => {
  const { state, env } = sandbox();
  writeFiles(state, { "sessions/0123456789abcdef/turns.jsonl": "" });
  const path = aged(state, SESSION, 40);
  pruneIfDue(env, Date.now(), 1);
  expect(existsSync(path)).toBe(true);
});

test("nothing is looked at again until it is due", () => {
  const { state, env } = sandbox();
  pruneIfDue(env, Date.now(), 1);
  const path = aged(state, SESSION, 40);
  pruneIfDue(env, Date.now(), 1);
  expect(existsSync(path)).toBe(true);
  pruneIfDue(env, Date.now() + 2 * DAY, 1);
  expect(existsSync(path)).toBe(false);
});
