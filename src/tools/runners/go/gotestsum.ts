import { tally } from "../counts.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { GO_VALUE_OPTIONS, goTest } from "./go.ts";

export const gotestsum: Tool = {
  name: "gotestsum",
  ecosystem: "go",
  valueOptions: "-f --format --junitfile --jsonfile --packages --format-icons",
  checks: (call) =>
    call.is("tool")
      ? []
      : goTest(call.passedOn(GO_VALUE_OPTIONS), 0).map((proof) => ({ ...proof, runner: "gotestsum" })),
  readers: [
    {
      kind: "tests",
      rules: [
        total("DONE ", /^DONE (\d+ runs, )?(\d+ tests?.*) in [\d.ms]+$/, ([, reruns, text]) => {
          const counts = tally(text);
          // After reruns, the failures may all have passed in the end.
          return reruns && counts.failed ? undefined : counts;
        }),
      ],
    },
  ],
};
