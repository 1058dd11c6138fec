import { findings } from "../counts.ts";
import { typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

/** On success it prints Ruff's words, which Ruff's reader takes. */
export const ty: Tool = {
  name: "ty",
  ecosystem: "python",
  programs: "ty pyrefly",
  valueOptions: "--project --python --python-version --output-format -c --config --error --warn --ignore --exclude",
  checks: (call) => (call.is("check") ? [typecheck(call.targets(1))] : []),
  readers: [
    {
      kind: "typecheck",
      rules: [
        total(" diagnostic", /^Found (\d+) diagnostics?$/, ([, count], { has }) =>
          has("error[") ? "failed" : has("warning[") ? findings(0, count) : undefined,
        ),
      ],
    },
  ],
};
