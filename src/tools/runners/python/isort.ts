import { lint } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const isort: Tool = {
  name: "isort",
  ecosystem: "python",
  valueOptions: "--profile -l --line-length --settings-path -s --skip",
  checks: (call) =>
    call.has("-c --check --check-only") ? [lint(call.targets(), { formatOnly: true, silentOnSuccess: true })] : [],
  rewrites: (call) =>
    call.has("-c --check --check-only --diff") ? undefined : { targets: call.targets(), cosmetic: true },
  readers: [
    {
      kind: "lint",
      formatOnly: true,
      rules: [progress("Imports are incorrectly", /^ERROR: .+ Imports are incorrectly sorted/, "failed")],
    },
  ],
};
