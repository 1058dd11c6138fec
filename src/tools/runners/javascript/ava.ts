import { tests } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const ava: Tool = {
  name: "ava",
  ecosystem: "javascript",
  valueOptions: "-m --match -c --concurrency -T --timeout --config --node-arguments",
  checks: (call) => (call.is("reset-cache") ? [] : [tests(call.targets(), call.has("-m --match"))]),
  readers: [
    {
      kind: "tests",
      rules: [
        total(" passed", /^(\d+) tests? passed$/, ([, count], { indented }) =>
          indented ? { passed: Number(count) } : undefined,
        ),
        total(" failed", /^(\d+) (?:test|hook)s? failed$/, ([, count], { indented }) =>
          indented ? { failed: Number(count) } : undefined,
        ),
        total(" skipped", /^(\d+) tests? skipped$/, ([, count], { previous }) =>
          /^(?:─|\d+ tests? (?:passed|failed))$/.test(previous()) ? { skipped: Number(count) } : undefined,
        ),
        total(" uncaught exception", /^\d+ uncaught exceptions?$/, "failed"),
        total(" unhandled rejection", /^\d+ unhandled rejections?$/, "failed"),
        total("find any files to test", /^[✘✖] Couldn.t find any files to test/, "empty"),
      ],
    },
  ],
};
