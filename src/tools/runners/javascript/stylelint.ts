import { lint } from "../proofs.ts";
import type { Tool } from "../tool.ts";

/** Its count of problems is worded as ESLint's, whose reader takes it. */
export const stylelint: Tool = {
  name: "stylelint",
  ecosystem: "javascript",
  valueOptions: "-c --config -f --formatter -i --ignore-path --ignore-pattern --custom-syntax --max-warnings",
  idleOptions: "-v --print-config",
  checks: (call) => [lint(call.targets(), { silentOnSuccess: true })],
  rewrites: (call) => (call.has("--fix") ? { targets: call.targets(), cosmetic: false } : undefined),
};
