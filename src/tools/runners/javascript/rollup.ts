import { build } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const rollup: Tool = {
  name: "rollup",
  ecosystem: "javascript",
  programs: "rollup rolldown",
  idleOptions: "-v",
  checks: () => [build()],
  readers: [
    {
      kind: "build",
      accumulates: true,
      rules: [
        total("created ", /^created \S+(?:, \S+)* in [\d.]+m?s$/, "passed"),
        total("[!] ", /^\[!\] (?:\(plugin [^)]+\) )?\w*Error: /, "failed"),
      ],
    },
  ],
};
