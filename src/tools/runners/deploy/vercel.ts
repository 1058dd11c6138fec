import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const vercel: Tool = deployer({
  name: "vercel",
  programs: "vercel vc",
  valueOptions: "-t --token -S --scope -e --env -b --build-env --cwd --target",
  deploys: (call) => call.words.length === 0 || call.is("deploy promote redeploy ."),
  rules: [
    ...["Production", "Preview"].map((label) =>
      progress(
        label,
        /^(?:[✅▲✓] +)?(?:Production|Preview)(?:: https:\/\/\S+ \[\d+m?s\]| {2,}https:\/\/\S+\.vercel\.app$)/,
        "passed",
      ),
    ),
    total("Error: Command ", /^Error: Command ".+" exited with \d+$/, (_, { has }) =>
      has("Vercel") || has("vercel.") ? "failed" : undefined,
    ),
  ],
});
