import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const railway: Tool = deployer({
  name: "railway",
  valueOptions: "-s --service -e --environment",
  deploys: (call) => call.is("up redeploy"),
  rules: [
    total("Deploy ", /^Deploy (complete|failed)$/, ([, word], { has }) =>
      !has("railway") ? undefined : word === "failed" ? "failed" : "passed",
    ),
  ],
});
