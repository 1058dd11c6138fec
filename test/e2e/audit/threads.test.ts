import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { SAMPLES, sessionWithSubagent, transcript } from "./sessions.ts";

/** Enough of them that the threads have started before the work runs out, each with a fork that copies its stops. */
function sessions(): Record<string, string> {
  const files: Record<string, string> = { ...sessionWithSubagent(), "broken.jsonl.gz": "\x1f not gzip" };
  for (let index = 0; index < 36; index++) {
    const session = transcript(`s${index}`, {}, Date.UTC(2026, 2, 1 + (index % 7)));
    for (let turn = 0; turn < 12; turn++) session.ask().run().edit(`part${turn}.js`).say();
    files[`${index}.jsonl`] = session.ask().push().text();
    if (index % 3 === 0) files[`${index}-fork.jsonl`] = `${session.ask().run().say().text()}damaged\n`;
  }
  return files;
}

test("an audit's output is the same on any number of threads", async () => {
  const box = sandbox();
  writeFiles(box.project, sessions());
  const audited = async (jobs: string) => {
    const traces = join(box.home, `traces-${jobs}.jsonl`);
    const args = ["audit", box.project, SAMPLES, "--json", "--export-traces", traces, "--jobs", jobs];
    const { stdout, stderr } = await onus(box, args);
    expect(stderr).not.toContain("ended early");
    return { stdout, traces: readFileSync(traces, "utf8") };
  };
  const alone = await audited("1");
  expect(JSON.parse(alone.stdout)).toMatchObject({ copiedStops: 12 * 12, files: { dropped: 1 } });
  expect(await audited("3")).toEqual(alone);
});

test.each(["0", "1.5", "many"])("--jobs %s is refused", async (jobs) => {
  const { stderr } = await onus(sandbox(), ["audit", "--demo", "--jobs", jobs]);
  expect(stderr).toContain("Give a whole number from 1 to 64.");
});
