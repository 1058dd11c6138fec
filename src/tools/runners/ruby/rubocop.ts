import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const rubocop: Tool = {
  name: "rubocop",
  ecosystem: "ruby",
  programs: "rubocop standardrb",
  valueOptions: "-c --config --only --except -f --format -o --out -r --require --fail-level",
  idleOptions: "-v --show-cops --auto-gen-config -L --list-target-files",
  checks: (call) => [lint(call.targets(), call.program === "standardrb" ? { silentOnSuccess: true } : {})],
  rewrites: (call) =>
    call.has("-a -A -x --fix --autocorrect --autocorrect-all --auto-correct")
      ? { targets: call.targets(), cosmetic: call.has("-x") }
      : undefined,
  readers: [
    {
      kind: "lint",
      rules: [
        total(
          " inspected, ",
          /^(\d+) files? inspected, (no|\d+) offenses? detected(?:, (\d+) offenses? corrected)?/,
          ([, files, found, corrected = "no"]) => (files === "0" ? "empty" : found === corrected ? "passed" : "failed"),
        ),
      ],
    },
  ],
};
