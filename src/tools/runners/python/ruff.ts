import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const ruff: Tool = {
  name: "ruff",
  ecosystem: "python",
  valueOptions:
    "--select --ignore --extend-select --config --exclude --extend-exclude --output-format --target-version --line-length --stdin-filename -o --output-file --cache-dir",
  idleOptions: "--show-settings --show-files",
  checks(call) {
    if (call.is("rule config linter clean server analyze") || call.has("--fix-only")) return [];
    if (call.is("format")) return call.has("--check --diff") ? [lint(call.targets(1), { formatOnly: true })] : [];
    return [lint(call.targets(call.is("check") ? 1 : 0), call.has("-q --quiet") ? { silentOnSuccess: true } : {})];
  },
  rewrites(call) {
    if (call.has("--check --diff")) return undefined;
    if (!call.is("format") && !call.has("--fix --fix-only")) return undefined;
    return { targets: call.targets(call.is("check format") ? 1 : 0), cosmetic: call.is("format") };
  },
  readers: [
    {
      kind: "lint",
      rules: [
        total("All checks passed!", /^All checks passed!$/, () => ({
          outcome: "passed",
          subject: "verdict",
          alsoFrom: ["ty"],
        })),
        total(
          "Found ",
          /^Found (\d+) errors?(?: \(\d+ fixed, (\d+) remaining\))?\.$/,
          ([, errors, remaining], { previous, has }) => {
            // Biome, Deno and older tsc end with the same words.
            if (previous().startsWith("Checked ") || has("error TS") || has("[ERROR]") || has("━━━")) return undefined;
            const isRuff = remaining !== undefined || has(".py") || has(" fixable with the ");
            return {
              ...findings(remaining ?? errors),
              subject: "verdict",
              ...(!isRuff && { ambiguous: true, alsoFrom: ["biome", "tsc"] }),
            };
          },
        ),
        progress(" fixable with the ", /^\[\*\] \d+ fixable with the /, (_, { previous }) =>
          previous().startsWith("Found ") ? undefined : "failed",
        ),
      ],
    },
    {
      kind: "lint",
      formatOnly: true,
      rules: [
        total(" already formatted", /^\d+ files? already formatted$/, "passed"),
        total(
          " would be reformatted",
          /^\d+ files? would be reformatted(?:, \d+ files? already formatted)?$/,
          "failed",
        ),
      ],
    },
  ],
};
