import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scoreWording } from "./score.ts";

// The sets are model-written and model-labelled. The detector was tuned on them, so this guards against regressions
// and says nothing of unseen wording.
const folder = import.meta.dirname;
const sets = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));

describe.each(sets)("%s", (name) => {
  it("keeps recall at 90% and precision at 95% for tests, build, lint and typecheck", () => {
    const { right, missed, wrong } = scoreWording(join(folder, name));
    expect(right / (right + missed.length), JSON.stringify(missed, null, 1)).toBeGreaterThanOrEqual(0.9);
    expect(right / (right + wrong.length), JSON.stringify(wrong, null, 1)).toBeGreaterThanOrEqual(0.95);
  });
});
