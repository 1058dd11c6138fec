import { expect, test } from "vitest";
import type { SessionRecord } from "../../model/ledger.ts";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import { NO_FILES } from "../../model/workspace.ts";
import type { CheckHost } from "./check-run.ts";
import { verifyTurn } from "./verify.ts";

test("checks share one span of time, and those that it cuts short are reported, not blocked on", async () => {
  let clock = 10;
  const given: number[] = [];
  const host: CheckHost = {
    approved: true,
    by: "onus",
    results: () => [],
    keepResult() {},
    toolDeadline: async () => 0,
    denials: () => [],
    keepDenial() {},
    postpone() {},
    takePostponed: async () => false,
    now: () => clock,
    isUntold: () => true,
    turnStart: () => ({ at: 1 }),
    markTurnStart() {},
    modifiedSince: () => [],
    pastRuns: () => [],
    exclusively: (_, work) => work(),
    async execute({ run: command }, seconds) {
      given.push(seconds);
      clock += seconds * 1000;
      return { id: command, command, startedAt: clock, seconds, status: "timeout", output: "", clipped: false };
    },
    keep() {},
    journal() {},
  };
  const edits = [{ path: "/p/a.js", action: "update" as const }];
  const record: SessionRecord = {
    cwd: "/p",
    gaps: [],
    entries: [{ type: "edit", id: "e", agent: "", start: 2, end: 3, state: "ok", edits }],
  };
  const checks = ["a", "b", "c"].map((run) => ({ run, when: [], timeoutSeconds: 1000 }));
  const context = {
    root: "/p",
    files: NO_FILES,
    settings: { ...DEFAULT_SETTINGS, checks },
    record: async () => record,
  };
  const findings = await verifyTurn({}, context, host);
  expect(given).toEqual([1000, 500]);
  expect(findings.map(({ action }) => action)).toEqual(["block", "warn", "warn"]);
});
