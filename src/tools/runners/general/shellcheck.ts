import { lint } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const shellcheck: Tool = {
  name: "shellcheck",
  ecosystem: "shell",
  valueOptions: "-s --shell -e --exclude -f --format -S --severity -P --source-path -o --enable",
  checks: (call) => [lint(call.targets(), { silentOnSuccess: true })],
  readers: [
    {
      kind: "lint",
      // Any finding that it prints, even a hint on style, makes it fail.
      rules: [
        progress("^ SC", /^\^-*\^ SC\d{4}\b/, "failed"),
        progress("^-- SC", /^\^-- SC\d{4}\b/, "failed"),
        progress("[SC", /^\S+:\d+:\d+: \w+: .+ \[SC\d{4}\]$/, "failed"),
      ],
    },
  ],
};
