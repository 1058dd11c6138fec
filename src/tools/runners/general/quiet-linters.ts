import { lint } from "../proofs.ts";
import type { Tool } from "../tool.ts";

/** Linters that say nothing when content, and whose exit status tells the rest. */
export const quietLinters: Tool = {
  name: "linter",
  ecosystem: "any",
  programs: "actionlint hadolint yamllint tflint codespell typos",
  valueOptions: "-c --config -d -f --format -ignore --ignore",
  checks: (call) => (call.has("--init") ? [] : [lint(call.targets(), { runner: call.program, silentOnSuccess: true })]),
};
