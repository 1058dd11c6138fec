import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const biome: Tool = {
  name: "biome",
  ecosystem: "javascript",
  valueOptions: "--config-path --max-diagnostics --diagnostic-level --reporter --only --skip --since --stdin-file-path",
  checks(call) {
    if (call.is("check lint ci")) return [lint(call.targets(1))];
    return call.is("format") && !call.has("--write --fix") ? [lint(call.targets(1), { formatOnly: true })] : [];
  },
  rewrites(call) {
    if (!call.is("check lint format") || !call.has("--write --fix --apply --apply-unsafe")) return undefined;
    return { targets: call.targets(1), cosmetic: call.is("format") };
  },
  readers: [
    {
      kind: "lint",
      rules: [
        total("Checked ", /^Checked (\d+) files? in \d[\d.]*\S+?\.(?: |$)/, ([, files], { next }) => ({
          outcome: files === "0" ? "empty" : "passed",
          // The count of errors comes on the next line, which a filter may have dropped.
          ...(next().startsWith("Found ") && { partial: true }),
        })),
        total("Found ", /^Found (\d+) (error|warning)s?\.$/, ([, count, level], { previous, has }) => {
          const after = previous();
          if (
            !after.startsWith("Checked ") &&
            !(level === "warning" && (after.startsWith("Found ") || has("Checked ")))
          )
            return undefined;
          return { ...(level === "error" ? findings(count) : findings(0, count)), subject: level };
        }),
        total(" were emitted while ", /^[×✖] Some (?:errors|warnings) were emitted while /, "failed"),
      ],
    },
  ],
};
