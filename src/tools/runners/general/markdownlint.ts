import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const markdownlint: Tool = {
  name: "markdownlint",
  ecosystem: "any",
  programs: "markdownlint markdownlint-cli markdownlint-cli2",
  valueOptions: "-c --config -i --ignore -p --ignore-path",
  checks: (call) => [lint(call.targets(), { silentOnSuccess: true })],
  rewrites: (call) => (call.has("-f --fix") ? { targets: call.targets(), cosmetic: true } : undefined),
  readers: [
    {
      kind: "lint",
      rules: [
        total("Summary: ", /^Summary: (\d+) (?:error\(s\)|issues? in \d+ files?)$/, ([, count]) => findings(count)),
        progress(" MD0", /^\S+:\d+(?::\d+)? (?:error )?MD0\d\d\//, (_, { has }) =>
          has("Summary: ") ? undefined : "failed",
        ),
      ],
    },
  ],
};
