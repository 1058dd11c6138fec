import { lint } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const ktlint: Tool = {
  name: "ktlint",
  ecosystem: "jvm",
  programs: "ktlint detekt",
  valueOptions: "--reporter --editorconfig --baseline -c --config",
  checks: (call) => [lint(call.targets(), { silentOnSuccess: true })],
  rewrites: (call) => (call.has("-F --format") ? { targets: call.targets(), cosmetic: true } : undefined),
  readers: [{ kind: "lint", rules: [progress("(standard:", /^\S+\.kts?:\d+:\d+:? .+\(standard:[\w-]+\)$/, "failed")] }],
};
