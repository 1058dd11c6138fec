import { lint } from "../proofs.ts";
import type { Tool } from "../tool.ts";

export const gofmt: Tool = {
  name: "gofmt",
  ecosystem: "go",
  programs: "gofmt gofumpt goimports golines",
  valueOptions: "-r -local -m",
  checks: (call) =>
    (call.hasLetter("l") || call.hasLetter("d")) && !call.hasLetter("w")
      ? [lint(call.targets(), { formatOnly: true, silentOnSuccess: true, failsByPrinting: true })]
      : [],
  rewrites: (call) => (call.hasLetter("w") ? { targets: call.targets(), cosmetic: !call.has("-r") } : undefined),
};
