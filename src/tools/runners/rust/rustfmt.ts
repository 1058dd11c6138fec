import { lint } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const rustfmt: Tool = {
  name: "rustfmt",
  ecosystem: "rust",
  valueOptions: "--edition --config --config-path --emit",
  checks: (call) => (call.has("--check") ? [lint(call.targets(), { formatOnly: true, silentOnSuccess: true })] : []),
  rewrites: (call) => (call.has("--check --emit") ? undefined : { targets: call.targets(), cosmetic: true }),
  readers: [
    {
      kind: "lint",
      formatOnly: true,
      rules: [progress("Diff in ", /^Diff in \S.*\.rs(?::| at line )\d+:$/, "failed")],
    },
  ],
};
