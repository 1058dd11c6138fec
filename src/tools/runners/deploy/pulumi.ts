import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const pulumi: Tool = deployer({
  name: "pulumi",
  valueOptions: "-s --stack -C --cwd",
  deploys: (call) => call.is("up update"),
  rules: [
    total("error: update failed", /^error: update failed$/, "failed"),
    total("Duration: ", /^Duration: \d[\dms]+$/, (_, { has }) =>
      has("Updating (") && has("Resources:") ? "passed" : undefined,
    ),
  ],
});
