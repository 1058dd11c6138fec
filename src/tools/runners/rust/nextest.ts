import { tally } from "../counts.ts";
import { implied, tests } from "../proofs.ts";
import { failure, note, progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const nextest: Tool = {
  name: "nextest",
  ecosystem: "rust",
  programs: "cargo-nextest",
  checks: (call) => (call.is("run", 1) ? [tests([]), ...implied([])] : []),
  readers: [
    {
      kind: "tests",
      rules: [
        total("Summary [", /^Summary \[ *[\d.]+s\] [\d/]+ tests? run: (.+)$/, ([, text = ""]) =>
          tally(text.replace(/\([^)]*\)/g, "")),
        ),
        failure("FAIL [", /^FAIL \[ *[\d.]+s\] (?:\( *\d+\/\d+\) )?(.+)/),
        note("Summary [", /^Summary \[ *[\d.]+s\] \d+\/\d+ tests? run/, { stoppedEarly: true }),
        total("test run failed", /^error: test run failed$/, "failed"),
        progress("FAIL [", /^FAIL \[ *[\d.]+s\] /, (_, { has }) => (has("Summary [") ? undefined : "failed")),
      ],
    },
  ],
};
