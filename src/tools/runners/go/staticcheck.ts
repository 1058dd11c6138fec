import { implied, lint } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const staticcheck: Tool = {
  name: "staticcheck",
  ecosystem: "go",
  valueOptions: "-checks -tags -f -go",
  idleOptions: "-explain -list-checks",
  checks: (call) => [lint(call.targets(), { silentOnSuccess: true }), ...implied(call.targets())],
  readers: [{ kind: "lint", rules: [progress(".go:", /^\S+\.go:\d+:\d+: .+ \([A-Z]{1,2}\d{4}\)$/, "failed")] }],
};
