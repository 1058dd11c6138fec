import { tally } from "../counts.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

/** A project's own test script most often ends by counting its results in these words. */
export const tallyLine: Tool = {
  name: "test script",
  ecosystem: "any",
  programs: "",
  checks: () => undefined,
  readers: [
    {
      kind: "tests",
      rules: [
        total(
          " passed, ",
          /^(?:=+ )?(?:(?:Test )?[rR]esults?: +|RESULTS?: +|Tests: +)?(\d+ (?:tests )?passed, \d+ failed(?:, \d+ skipped)?)\.?(?: =+)?$/,
          ([, text = ""]) => tally(text.replace("tests ", "")),
        ),
      ],
    },
  ],
};
