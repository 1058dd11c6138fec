import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const pylint: Tool = {
  name: "pylint",
  ecosystem: "python",
  valueOptions: "--rcfile -d --disable -e --enable -j --jobs -f --output-format --ignore --fail-under",
  idleOptions: "--generate-rcfile --list-msgs",
  checks: (call) => [lint(call.targets(), call.has("-E --errors-only") ? { silentOnSuccess: true } : {})],
  readers: [
    {
      kind: "lint",
      accumulates: true,
      rules: [
        // A score under 10 passes or fails by the project's threshold, which only the exit status shows.
        total("has been rated at 10", /^Your code has been rated at 10\.00\/10/, "passed"),
        total(".py:", /^\S+\.py:\d+:\d+: [EF]\d{4}: /, "failed"),
        total(".py:", /^\S+\.py:\d+:\d+: [CRW]\d{4}: /, () => ({ ...findings(0, 1), partial: true })),
      ],
    },
  ],
};
