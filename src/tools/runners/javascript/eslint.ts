import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const eslint: Tool = {
  name: "eslint",
  ecosystem: "javascript",
  programs: "eslint eslint_d xo standard",
  valueOptions:
    "-c --config --ext -f --format -o --output-file --max-warnings --rule --ignore-pattern --ignore-path --cache-location --parser --plugin --fix-type --stdin-filename",
  idleOptions: "-v --init --print-config --env-info --inspect-config",
  checks: (call) => [lint(call.targets(), { silentOnSuccess: true })],
  rewrites: (call) => (call.has("--fix") ? { targets: call.targets(), cosmetic: false } : undefined),
  readers: [
    {
      kind: "lint",
      rules: [
        total(" problem", /^[✖⚠] \d+ problems? \((\d+) errors?, (\d+) warnings?\)$/, ([, errors, warnings]) => ({
          ...findings(errors, warnings),
          alsoFrom: ["stylelint"],
        })),
        total("too many warnings", /^ESLint found too many warnings/, "failed"),
        total("Oops! Something went wrong!", /^Oops! Something went wrong! :\($/, "failed"),
        progress("  error  ", /^\d+:\d+ +error {2}/, "failed"),
      ],
    },
  ],
};
