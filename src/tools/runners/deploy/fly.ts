import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const fly: Tool = deployer({
  name: "fly",
  programs: "fly flyctl",
  valueOptions: "-a --app -c --config",
  idleOptions: "--build-only",
  deploys: (call) => call.is("deploy"),
  rules: [
    total("Visit your newly deployed app", /^Visit your newly deployed app at /, "passed"),
    total("failed to fetch an image", /^Error: failed to fetch an image or build from source/, "failed"),
  ],
});
