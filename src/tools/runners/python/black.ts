import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const black: Tool = {
  name: "black",
  ecosystem: "python",
  valueOptions: "-l --line-length -t --target-version --config --exclude --extend-exclude --include -c --code",
  checks: (call) => (call.has("--check") ? [lint(call.targets(), { formatOnly: true })] : []),
  rewrites: (call) => (call.has("--check --diff -c --code") ? undefined : { targets: call.targets(), cosmetic: true }),
  readers: [
    {
      kind: "lint",
      formatOnly: true,
      rules: [
        total(" would be left unchanged", /^\d+ files? would be left unchanged\.$/, "passed"),
        total(" would ", /^\d+ files? would (?:be reformatted|fail to reformat).*\.$/, "failed"),
      ],
    },
  ],
};
