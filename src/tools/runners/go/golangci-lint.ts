import { findings } from "../counts.ts";
import { implied, lint } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const golangciLint: Tool = {
  name: "golangci-lint",
  ecosystem: "go",
  valueOptions:
    "-c --config -E --enable -D --disable --enable-only --timeout --build-tags --new-from-rev --new-from-merge-base -j --out-format",
  checks(call) {
    const targets = call.targets(1);
    return call.is("run") ? [lint(targets, { silentOnSuccess: true }), ...implied(targets)] : [];
  },
  rewrites(call) {
    if (call.is("fmt") && !call.has("-d --diff")) return { targets: call.targets(1), cosmetic: true };
    return call.is("run") && call.has("--fix") ? { targets: call.targets(1), cosmetic: false } : undefined;
  },
  readers: [
    {
      kind: "lint",
      rules: [
        total(" issues", /^(?:0 issues\.|([1-9]\d*) issues:)$/, ([, count]) => findings(count)),
        progress(".go:", /^\S+\.go:\d+(?::\d+)?: .+ \([a-z][a-z\d_]+\)$/, (_, { indented }) =>
          indented ? undefined : "failed",
        ),
      ],
    },
  ],
};
