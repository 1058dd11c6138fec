import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const serverless: Tool = deployer({
  name: "serverless",
  programs: "serverless sls sst",
  valueOptions: "-s --stage -r --region",
  deploys: (call) => call.is("deploy"),
  rules: [
    total("Service deployed to stack", /^✔ Service deployed to stack /, "passed"),
    total(" failed to deploy", /^✖ Stack \S+ failed to deploy/, "failed"),
  ],
});
