import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const netlify: Tool = deployer({
  name: "netlify",
  programs: "netlify ntl netlify-cli",
  deploys: (call) => call.is("deploy"),
  rules: [
    total("eploy is live!", /^(?:✔ )?(?:Draft d|D)eploy is live!$/, "passed"),
    total("Deploy complete", /^🚀 (?:Draft )?Deploy complete$/, "passed"),
  ],
});
