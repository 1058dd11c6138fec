import { tally } from "../counts.ts";
import { tests } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const jasmine: Tool = {
  name: "jasmine",
  ecosystem: "javascript",
  valueOptions: "--filter --config --reporter --require --helper",
  idleOptions: "-v",
  checks: (call) => (call.is("init examples enumerate") ? [] : [tests(call.targets(), call.has("--filter"))]),
  readers: [
    {
      kind: "tests",
      rules: [
        total(" failure", /^\d+ specs?, \d+ failures?(?:, \d+ pending specs?)?$/, ([text]) => tally(text)),
        total("No specs found", /^No specs found$/, "empty"),
      ],
    },
  ],
};
