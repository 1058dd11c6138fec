import { implied, lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const terraform: Tool = {
  name: "terraform",
  ecosystem: "any",
  programs: "terraform tofu terragrunt",
  checks(call) {
    if (call.is("apply")) return call.has("-destroy") ? [] : [{ kind: "deploy" }];
    if (call.is("validate")) return implied([], ["build", "lint"]);
    if (call.is("fmt")) return call.has("-check") ? [lint([], { formatOnly: true, silentOnSuccess: true })] : [];
    return call.is("init") ? [] : undefined;
  },
  readers: [{ kind: "deploy", rules: [total("Apply complete!", /^Apply complete! Resources: /, "passed")] }],
};
