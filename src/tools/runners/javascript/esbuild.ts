import { build } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const esbuild: Tool = {
  name: "esbuild",
  ecosystem: "javascript",
  checks: (call) => (call.has("--serve --servedir") ? undefined : [build([], { silentOnSuccess: true })]),
  readers: [
    {
      kind: "build",
      rules: [
        total("⚡ Done in ", /^⚡ Done in \d+ms$/, "passed"),
        progress(
          " [ERROR] ",
          /^[✘X] \[ERROR\] (?:Could not resolve|Expected|Unexpected|No matching export|Syntax error|Unterminated|The symbol) /,
          "failed",
        ),
      ],
    },
  ],
};
