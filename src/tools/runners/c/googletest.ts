import { tests } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

/** A library: its test programs go by any name, so only their output is known. */
export const googletest: Tool = {
  name: "googletest",
  ecosystem: "c",
  programs: "gtest-parallel",
  checks: (call) => [tests(call.targets(), call.has("--gtest_filter"))],
  readers: [
    {
      kind: "tests",
      rules: [
        total("[  PASSED  ]", /^\[ {2}PASSED {2}\] (\d+) tests?\.$/, ([, count]) => ({ passed: Number(count) })),
        total("[  SKIPPED ]", /^\[ {2}SKIPPED \] (\d+) tests?, listed below:$/, ([, count]) => ({
          skipped: Number(count),
          partial: true,
        })),
        total("[  FAILED  ]", /^\[ {2}FAILED {2}\] (\d+) tests?, listed below:$/, ([, count]) => ({
          failed: Number(count),
        })),
        total(" FAILED TEST", /^\d+ FAILED TESTS?$/, "failed"),
      ],
    },
  ],
};
