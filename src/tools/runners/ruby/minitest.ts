import { tally } from "../counts.ts";
import { build, tests } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const minitest: Tool = {
  name: "minitest",
  ecosystem: "ruby",
  programs: "rails ruby",
  valueOptions: "-n --name -e -I -r -s --seed",
  idleOptions: "-v",
  checks(call) {
    const filtered = call.has("-n --name") || call.words.some((word) => word.includes(".rb:"));
    if (call.program === "rails")
      return call.is("t test test:all test:system test:models test:controllers")
        ? [tests(call.targets(1), filtered)]
        : undefined;
    if (call.leadsWith("-c")) return [build(call.words, { runner: "ruby -c", implied: true })];
    return call.words[0]?.endsWith("_test.rb") ? [tests(call.words.slice(0, 1), filtered)] : undefined;
  },
  readers: [
    {
      kind: "tests",
      rules: [
        total(
          " assertions, ",
          /^\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors(?:, \d+ [a-z]+)*$/,
          ([text]) => tally(text),
        ),
      ],
    },
  ],
};
