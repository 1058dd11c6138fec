import { tally } from "../counts.ts";
import { tests } from "../proofs.ts";
import { failure, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const rspec: Tool = {
  name: "rspec",
  ecosystem: "ruby",
  programs: "rspec parallel_rspec",
  valueOptions: "-e --example -t --tag -f --format -o --out -r --require -I --seed --order -P --pattern -n",
  idleOptions: "-v --dry-run --init",
  checks(call) {
    const named = call.targets();
    const filtered =
      call.has("-e --example -t --tag --only-failures --next-failure") || named.some((name) => name.includes(".rb:"));
    return [
      tests(
        named.map((name) => name.split(":")[0] ?? name),
        filtered,
      ),
    ];
  },
  readers: [
    {
      kind: "tests",
      rules: [
        failure("rspec ./", /^rspec (\.\/\S+ # .+)/),
        total(
          " failure",
          /^\d+ examples?, \d+ failures?(?:, \d+ pending)?(?:, \d+ errors? occurred outside of examples)?$/,
          ([text]) => tally(text),
        ),
      ],
    },
  ],
};
