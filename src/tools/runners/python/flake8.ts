import { lint } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const flake8: Tool = {
  name: "flake8",
  ecosystem: "python",
  programs: "flake8 pyflakes pycodestyle",
  valueOptions: "--select --ignore --extend-ignore --exclude --extend-exclude --max-line-length --config --format -j",
  checks: (call) => [lint(call.targets(), { silentOnSuccess: true })],
  readers: [
    {
      kind: "lint",
      rules: [
        // Ruff's concise format is the same, but ends with a count.
        progress(".py:", /^\S+\.py:\d+:\d+: [A-Z]{1,3}\d{3} /, (_, { has }) =>
          has("Found ") ? undefined : { outcome: "failed", alsoFrom: ["ruff"] },
        ),
      ],
    },
  ],
};
