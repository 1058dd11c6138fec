import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const aws: Tool = deployer({
  name: "aws",
  programs: "aws sam eb",
  valueOptions: "--profile --region --version",
  idleOptions: "--dryrun --dry-run --no-execute-changeset",
  deploys: (call) =>
    call.is("deploy sync") ||
    call.is("deploy update-function-code update-service", 1) ||
    (call.is("s3") && call.is("sync", 1)),
  rules: [
    total("Successfully created/updated stack", /^Successfully created\/updated stack - /, "passed"),
    total("Failed to create/update the stack", /^(?:Error: )?Failed to create\/update the stack/, "failed"),
  ],
});
