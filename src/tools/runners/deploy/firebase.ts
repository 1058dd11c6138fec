import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const firebase: Tool = deployer({
  name: "firebase",
  programs: "firebase firebase-tools",
  valueOptions: "-P --project --only",
  idleOptions: "--dry-run",
  deploys: (call) => call.is("deploy hosting:channel:deploy"),
  rules: [
    total("Deploy complete!", /^[✔+] +Deploy complete!$/, "passed"),
    total("Functions deploy had errors", /^Functions deploy had errors/, "failed"),
  ],
});
