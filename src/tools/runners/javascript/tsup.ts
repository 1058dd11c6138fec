import { build } from "../proofs.ts";
import { start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const tsup: Tool = {
  name: "tsup",
  ecosystem: "javascript",
  programs: "tsup tsup-node tsdown",
  idleOptions: "-v",
  checks: () => [build()],
  readers: [
    {
      kind: "build",
      accumulates: true,
      rules: [
        start("CLI tsup v", /^CLI tsup v\d/),
        total(" Build success in ", /^(?:ESM|CJS|IIFE|DTS) \S+ Build success in \d/, "passed"),
        total(" Build ", /^(?:ESM|CJS|IIFE|DTS) Build (?:failed|error)$/, "failed"),
        total(" Build complete in ", /^✔ Build complete in \d/, "passed"),
      ],
    },
  ],
};
