import { tests } from "../proofs.ts";
import { start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const ctest: Tool = {
  name: "ctest",
  ecosystem: "c",
  valueOptions: "-R --tests-regex -E -L --label-regex -LE -I -j -C --test-dir --preset --timeout",
  idleOptions: "-N --show-only --print-labels",
  checks: (call) => [tests([], call.has("-R --tests-regex -L --label-regex -I --rerun-failed"))],
  readers: [
    {
      kind: "tests",
      accumulates: true,
      rules: [
        start("Test project ", /^Test project \S/),
        total(
          "% tests passed",
          /^\d+% tests passed(?:, (\d+) tests? failed)? out of (\d+)$/,
          ([, failed = 0, all]) => ({ passed: Number(all) - Number(failed), failed: Number(failed) }),
        ),
        // The total above counts a skipped test as passed.
        total("(Skipped)", /^\d+ - .+ \(Skipped\)$/, (_, { has }) =>
          has("% tests passed") ? { passed: -1, skipped: 1 } : undefined,
        ),
        total("The following tests FAILED:", /^The following tests FAILED:$/, "failed"),
        total("Errors while running CTest", /^Errors while running CTest$/, "failed"),
        total("No tests were found!!!", /^No tests were found!!!$/, "empty"),
      ],
    },
  ],
};
