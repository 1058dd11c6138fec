import type { RunnerCall } from "../call.ts";
import { tally } from "../counts.ts";
import { tests } from "../proofs.ts";
import { failure, note, progress, total } from "../reader.ts";
import type { Proof, Tool } from "../tool.ts";

export const JEST_VALUE_OPTIONS =
  "-t --testNamePattern --testPathPattern --testPathPatterns --testPathIgnorePatterns -c --config --rootDir -w --maxWorkers --reporters --outputFile --env --shard --selectProjects --projects --testTimeout --changedSince --collectCoverageFrom --coverageDirectory --testMatch --testRegex";

export function jestRun(call: RunnerCall, position: number): Proof {
  return tests(
    [...call.targets(position), ...call.values("--testPathPattern --testPathPatterns --selectProjects")],
    call.has("-t --testNamePattern --shard -o --onlyChanged -f --onlyFailures --changedSince --lastCommit"),
  );
}

export const jest: Tool = {
  name: "jest",
  ecosystem: "javascript",
  valueOptions: JEST_VALUE_OPTIONS,
  idleOptions: "-v --listTests --showConfig --clearCache --init",
  checks: (call) => [jestRun(call, 0)],
  readers: [
    {
      kind: "tests",
      rules: [
        total("Test Suites: ", /^Test Suites: +(\d.*) total$/, ([, text]) =>
          tally(text).failed ? "failed" : { outcome: tally(text).passed ? "passed" : "empty" },
        ),
        total("Tests: ", /^Tests: +((?:\d+ [a-z]+, )*)\d+ total$/, ([, text]) => tally(text)),
        total("No tests found", /^No tests found(?:, exiting with code \d| related to files changed.*)$/, "empty"),
        failure("FAIL ", /^FAIL +(?:\S+ +)?(\S+\.[cm]?[jt]sx?)(?: \([\d.]+ m?s\))?$/),
        failure("● ", /^● (?!Console$|Test suite failed to run$|\w+ (?:Warning|Error):)(.+)/),
        note("Test Suites: ", /^Test Suites: +\d+ failed, (?:\d+ passed, )?\d+ of \d+ total$/, { stoppedEarly: true }),
        progress("FAIL ", /^FAIL +(?:\S+ +)?\S+\.[cm]?[jt]sx?(?: \([\d.]+ m?s\))?$/, "failed"),
        progress("PASS ", /^PASS +(?:\S+ +)?\S+\.[cm]?[jt]sx?(?: \([\d.]+ m?s\))?$/, "passed"),
      ],
    },
  ],
};
