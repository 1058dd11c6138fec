import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const prettier: Tool = {
  name: "prettier",
  // It also formats styles, data and prose.
  ecosystem: "javascript",
  valueOptions: "--config --ignore-path --parser --plugin --log-level --stdin-filepath --cache-location",
  idleOptions: "-v --find-config-path --file-info",
  checks(call) {
    if (call.has("-c --check")) return [lint(call.targets(), { formatOnly: true })];
    return call.has("-l --list-different") ? [lint(call.targets(), { formatOnly: true, silentOnSuccess: true })] : [];
  },
  rewrites: (call) => (call.has("-w --write") ? { targets: call.targets(), cosmetic: true } : undefined),
  readers: [
    {
      kind: "lint",
      formatOnly: true,
      rules: [
        total("use Prettier code style", /^All matched files use Prettier code style!$/, "passed"),
        total("Code style issues found", /^\[warn\] Code style issues found in /, "failed"),
        total("when checking code style", /^Error occurred when checking code style in /, "failed"),
      ],
    },
  ],
};
