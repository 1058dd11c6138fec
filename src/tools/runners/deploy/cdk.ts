import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const cdk: Tool = deployer({
  name: "cdk",
  programs: "cdk aws-cdk",
  valueOptions: "--profile -c --context -a --app",
  idleOptions: "--no-execute",
  deploys: (call) => call.is("deploy"),
  rules: [
    total("Deployment time: ", /^✨ +Deployment time: /, "passed"),
    total(" failed: ", /^❌ +\S+ failed: /, (_, { has }) =>
      has("CloudFormation") || has("ROLLBACK") ? "failed" : undefined,
    ),
  ],
});
