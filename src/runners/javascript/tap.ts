import { labelled, tally } from "../counts.ts";
import { tests } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const tap: Tool = {
  name: "tap",
  ecosystem: "javascript",
  programs: "tap tape uvu",
  valueOptions: "-g --grep -R --reporter -t --timeout -j --jobs -r --require --node-arg",
  idleOptions: "-v",
  checks: (call) =>
    call.is("list plugin config report replay build")
      ? []
      : [tests(call.targets(call.is("run") ? 1 : 0), call.has("-g --grep -O --only"))],
  readers: [
    {
      kind: "tests",
      rules: [
        total("# { total: ", /^# \{ total: \d+,? (.*)\}$/, ([, text]) => labelled(text)),
        total("Asserts: ", /^Asserts: +(\d+ pass +\d+ fail.*) complete$/, ([, text]) => tally(text)),
        total("No valid test files found", /^No valid test files found/, "empty"),
        // Any TAP producer prints this line. Those with totals of their own are read by them.
        progress("not ok ", /^not ok \d+ (?!.*# (?:TODO|SKIP))/, (_, { indented, has }) =>
          indented || has("# fail ") ? undefined : "failed",
        ),
      ],
    },
  ],
};
