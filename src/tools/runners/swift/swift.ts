import { tally } from "../counts.ts";
import { build, implied, tests, typecheck } from "../proofs.ts";
import { progress, start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const swift: Tool = {
  name: "swift",
  ecosystem: "swift",
  valueOptions: "--filter --skip -c --configuration --package-path --target --product",
  idleOptions: "-l --list-tests --show-bin-path",
  checks(call) {
    if (call.is("test")) return call.is("list", 1) ? [] : [tests([], call.has("--filter")), ...implied([])];
    if (call.is("build")) return [build(), typecheck()];
    return call.is("package") && call.is("resolve update clean reset describe show-dependencies init", 1)
      ? []
      : undefined;
  },
  readers: [
    {
      kind: "tests",
      accumulates: true,
      rules: [
        start("' started at ", /^Test Suite '(?:All|Selected) tests' started at /),
        // Every suite has such a line, and the outermost holds the sum.
        total(
          "Executed ",
          /^Executed (\d+) tests?, with (?:(\d+) tests? skipped and )?(\d+) failures? /,
          ([, all, skipped = 0, failed], { previous, next }) => {
            const inner = previous().startsWith("Test Suite '")
              ? !/'(?:All|Selected) tests'/.test(previous())
              : next().startsWith("Executed ");
            return inner
              ? undefined
              : { ...tally(`${all} total, ${skipped} skipped, ${failed} failed`), alsoFrom: ["xcodebuild"] };
          },
        ),
        total(
          "Test run with ",
          /^\S+ +Test run with (\d+) tests? (?:in \d+ suites? )?(passed|failed) after /,
          ([, count, word]) => (word === "passed" ? { passed: Number(count) } : "failed"),
        ),
      ],
    },
    {
      kind: "build",
      rules: [
        total("complete!", /^(?:Build|Compiling|Build of \w+ '.+') complete!/, "passed"),
        progress(".swift:", /^\S+\.swift:\d+:\d+: error: /, "failed"),
      ],
    },
  ],
};
