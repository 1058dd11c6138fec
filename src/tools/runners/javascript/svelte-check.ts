import { findings } from "../counts.ts";
import { typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const svelteCheck: Tool = {
  name: "svelte-check",
  ecosystem: "javascript",
  checks: () => [typecheck()],
  readers: [
    {
      kind: "typecheck",
      rules: [
        total(
          "svelte-check found ",
          /^svelte-check found (\d+) errors?(?:,| and) (\d+) warning/,
          ([, errors, warnings]) => findings(errors, warnings),
        ),
        total(" COMPLETED ", /^\d+ COMPLETED \d+ FILES (\d+) ERRORS (\d+) WARNINGS/, ([, errors, warnings]) =>
          findings(errors, warnings),
        ),
      ],
    },
  ],
};
