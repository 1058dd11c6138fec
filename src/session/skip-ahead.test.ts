import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claudeLines, jsonLines } from "../../test/support/claude-transcript.ts";
import { sandbox } from "../../test/support/sandbox.ts";
import { PASS, ROOT } from "../gates/claims/session.test-helper.ts";
import { transcripts } from "../harnesses/claude-code/transcript.ts";
import { resumeLedger } from "./resume.ts";
import { skipAhead } from "./skip-ahead.ts";

const [format] = transcripts.formats;
const TURNS = 3000;
const prompt = (c) => [c.user("Go on.")];
const look = (c) => c.bash("ls", "a");
const acts = (c) => [...c.edit("src/a.ts"), ...c.bash("npm test", PASS), c.say("Done.")];

/** One turn with every kind of step in another folder, then many with the given ones. */
function transcriptOf(steps) {
  const path = join(sandbox().home, "session.jsonl");
  const lines = claudeLines(ROOT);
  const first = [prompt, look, acts].flatMap((step) => step(lines)).map((line) => ({ ...line, cwd: "/first" }));
  const rest = Array.from({ length: TURNS }, () => steps.flatMap((step) => step(lines)));
  writeFileSync(path, jsonLines([first, ...rest]));
  return path;
}

test.each([1_000_000, 250_001])("with a tail of %d bytes the ledger is that of the whole file", async (tailBytes) => {
  const source = { path: transcriptOf([prompt, look, acts]), format };
  const skipped = await skipAhead(source, tailBytes);
  expect(skipped?.ledger).toEqual((await resumeLedger(source, undefined)).ledger);
});

test.each([
  ["prompt", [look, acts]],
  ["look", [prompt, acts]],
  ["act", [prompt, look]],
])("nothing is skipped when the last %s is far back", async (_, steps) => {
  expect(await skipAhead({ path: transcriptOf(steps), format }, 250_000)).toBeUndefined();
});

test("nothing is skipped in a format whose records depend on earlier ones", async () => {
  const source = { path: transcriptOf([prompt, look, acts]), format: { ...format, selfContained: false } };
  expect(await skipAhead(source, 1_000_000)).toBeUndefined();
});
