import { findings } from "../counts.ts";
import { lint, typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const phpstan: Tool = {
  name: "phpstan",
  ecosystem: "php",
  programs: "phpstan psalm",
  valueOptions: "-c --configuration -l --level --memory-limit --error-format",
  idleOptions: "--generate-baseline --init",
  checks(call) {
    const targets = call.targets(call.is("analyse analyze") ? 1 : 0);
    return call.is("clear-result-cache") ? [] : [typecheck(targets), lint(targets)];
  },
  readers: [
    {
      kind: "typecheck",
      rules: [
        total("error", /^(?:\[OK\] No errors|\[ERROR\] Found (\d+) errors?)$/, ([, count]) => ({
          ...findings(count),
          alsoFrom: ["phpstan"],
        })),
      ],
    },
  ],
};
