import { lint } from "../proofs.ts";
import type { Tool } from "../tool.ts";

export const clangTools: Tool = {
  name: "clang-tidy",
  ecosystem: "c",
  programs: "clang-tidy run-clang-tidy cppcheck clang-format",
  valueOptions: "-p -I -j",
  checks(call) {
    const formatOnly = call.program === "clang-format";
    if (formatOnly && !call.has("-n --dry-run")) return [];
    return [lint(call.targets(), { runner: call.program, silentOnSuccess: true, ...(formatOnly && { formatOnly }) })];
  },
  rewrites: (call) =>
    call.has("-i -fix --fix") && call.program !== "cppcheck"
      ? { targets: call.targets(), cosmetic: call.program === "clang-format" }
      : undefined,
};
