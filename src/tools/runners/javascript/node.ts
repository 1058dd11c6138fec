import { build, tests } from "../proofs.ts";
import { failure, progress, start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const node: Tool = {
  name: "node --test",
  ecosystem: "javascript",
  programs: "node nodejs tsx",
  valueOptions:
    "-r --require --import --loader --experimental-loader --env-file -C --conditions -e --eval -p --print --tsconfig --test-name-pattern --test-skip-pattern --test-reporter --test-reporter-destination --test-concurrency --test-timeout --test-shard --run",
  idleOptions: "-v",
  checks(call) {
    if (call.leadsWith("--test"))
      return [tests(call.targets(), call.has("--test-name-pattern --test-only --test-shard"))];

    if (!call.leadsWith("--check -c")) return undefined;
    return [build(call.words, { runner: "node --check", implied: true, silentOnSuccess: true })];
  },
  readers: [
    {
      kind: "tests",
      rules: [
        start("TAP version ", /^TAP version \d+$/),
        total(" pass ", /^[#ℹ] pass +(\d+)$/, ([, count]) => ({ passed: Number(count), partial: true })),
        total(" fail ", /^[#ℹ] fail +(\d+)$/, ([, count]) => ({ outcome: "passed", failed: Number(count) })),
        total(" cancelled ", /^[#ℹ] cancelled [1-9]\d*$/, "failed"),
        total(" skipped ", /^[#ℹ] skipped (\d+)$/, ([, count], { has }) =>
          has(" fail ") ? { skipped: Number(count), partial: true } : undefined,
        ),
        failure("✖ ", /^✖ (.+) \([\d.]+ms\)$/),
        failure("not ok ", /^not ok \d+ - ([^#]+)$/),
        progress("✖ failing tests:", /^✖ failing tests:$/, (_, { has }) => (has("ℹ fail ") ? undefined : "failed")),
      ],
    },
  ],
};
