import { build } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const vite: Tool = {
  name: "vite",
  ecosystem: "javascript",
  programs: "vite electron-vite vitepress",
  valueOptions: "-c --config -m --mode --base --outDir -l --logLevel",
  idleOptions: "-v",
  checks: (call) => (call.is("build") ? [build()] : undefined),
  readers: [
    {
      kind: "build",
      rules: [
        total(" built in ", /^✓ built in \d/, "passed"),
        total(" Build failed in ", /^[✗x] Build failed in \d/, "failed"),
        total("error during build:", /^error during build:$/, "failed"),
      ],
    },
  ],
};
