import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const swiftlint: Tool = {
  name: "swiftlint",
  ecosystem: "swift",
  valueOptions: "--config --reporter",
  checks: (call) =>
    call.is("rules") || call.has("--fix")
      ? []
      : [lint(call.targets(call.is("lint") ? 1 : 0), { silentOnSuccess: true })],
  rewrites: (call) =>
    call.has("--fix") ? { targets: call.targets(call.is("lint") ? 1 : 0), cosmetic: false } : undefined,
  readers: [
    {
      kind: "lint",
      rules: [
        total("Done linting!", /^Done linting! Found (\d+) violations?, (\d+) serious/, ([, all, serious]) =>
          findings(serious, Number(all) - Number(serious)),
        ),
      ],
    },
  ],
};
