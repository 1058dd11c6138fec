import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const oxlint: Tool = {
  name: "oxlint",
  ecosystem: "javascript",
  valueOptions:
    "-c --config -A --allow -W --warn -D --deny -f --format --tsconfig --ignore-path --ignore-pattern --max-warnings",
  idleOptions: "--rules --print-config --init",
  checks: (call) => [lint(call.targets(), { silentOnSuccess: true })],
  rewrites: (call) =>
    call.has("--fix --fix-suggestions --fix-dangerously") ? { targets: call.targets(), cosmetic: false } : undefined,
  readers: [
    {
      kind: "lint",
      rules: [
        total("Found ", /^Found (\d+) warnings? and (\d+) errors?\.$/, ([, warnings, errors]) =>
          findings(errors, warnings),
        ),
        total("Exceeded maximum number", /^Exceeded maximum number of warnings/, "failed"),
      ],
    },
  ],
};
