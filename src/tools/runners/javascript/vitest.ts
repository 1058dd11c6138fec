import { tally } from "../counts.ts";
import { implied, tests } from "../proofs.ts";
import { failure, progress, start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const vitest: Tool = {
  name: "vitest",
  ecosystem: "javascript",
  valueOptions:
    "-t --testNamePattern -c --config -r --root --dir --project --reporter --outputFile --pool --environment --shard --exclude --mode --maxWorkers --minWorkers --testTimeout --hookTimeout --retry --bail --workspace --coverage.include --coverage.exclude --coverage.reportsDirectory",
  idleOptions: "-v --clearCache",
  checks(call) {
    if (call.is("bench")) return undefined;
    if (call.is("list init")) return [];
    const targets = call.targets(call.is("run watch dev related") ? 1 : 0);
    const run = tests(
      [...targets, ...call.values("--project --dir")],
      call.has("-t --testNamePattern --shard --changed"),
    );
    return call.has("--typecheck") ? [run, ...implied(targets, ["typecheck"])] : [run];
  },
  readers: [
    {
      kind: "tests",
      rules: [
        start("RUN  v", /^RUN {2}v\d/),
        total("Test Files ", /^Test Files +(\d+ [a-z].*) \(\d+\)$/, ([, text]) =>
          tally(text).failed ? "failed" : { outcome: tally(text).passed ? "passed" : "empty" },
        ),
        total("Tests  ", /^Tests {2,}(?:(\d+ [a-z].*) \(\d+\)|no tests)$/, ([, text]) => tally(text)),
        total("Errors  ", /^Errors {2}\d+ errors?$/, "failed"),
        total("No test files found", /^No test files found, exiting with code \d$/, "empty"),
        failure("FAIL  ", /^FAIL {2}(?:\S+ +)?(\S+\.[cm]?[jt]sx?(?: > .+|(?= \[)))/),
        progress("FAIL  ", /^FAIL {2}(?:\S+ +)?\S+\.[cm]?[jt]sx? [>[]/, "failed"),
        progress(" test", /^✓ +(?:\S+ +)?\S+\.[cm]?[jt]sx? +\(\d+ tests?\b/, "passed"),
        progress(" failed)", /^❯ +(?:\S+ +)?\S+\.[cm]?[jt]sx? +\(\d+ tests? \| \d+ failed/, "failed"),
      ],
    },
  ],
};
