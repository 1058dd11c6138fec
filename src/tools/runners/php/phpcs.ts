import type { RunnerCall } from "../call.ts";
import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const phpcs: Tool = {
  name: "phpcs",
  ecosystem: "php",
  programs: "phpcs phpcbf pint php-cs-fixer",
  checks(call) {
    if (call.program === "phpcs") return [lint(call.targets(), { silentOnSuccess: true })];
    return onlyChecks(call) ? [lint([], { runner: call.program, formatOnly: true })] : [];
  },
  rewrites: (call) =>
    call.program === "phpcs" || onlyChecks(call)
      ? undefined
      : { targets: call.targets(call.is("fix") ? 1 : 0), cosmetic: true },
  readers: [
    {
      kind: "lint",
      accumulates: true,
      rules: [
        total(" AFFECTING ", /^FOUND (\d+) ERRORS?(?: AND (\d+) WARNINGS?)? AFFECTING /, ([, errors, warnings]) =>
          findings(errors, warnings),
        ),
      ],
    },
  ],
};

function onlyChecks(call: RunnerCall): boolean {
  return call.has("--test --dry-run") || call.is("check");
}
