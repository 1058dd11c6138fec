import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const helm: Tool = deployer({
  name: "helm",
  valueOptions: "-n --namespace --kube-context --version",
  idleOptions: "--dry-run",
  deploys: (call) => call.is("install upgrade rollback"),
  rules: [
    total("STATUS: ", /^STATUS: (deployed|failed)$/, ([, state], { has }) =>
      !has("REVISION: ") ? undefined : state === "failed" ? "failed" : "passed",
    ),
    total(" FAILED: ", /^Error: (?:UPGRADE|INSTALLATION) FAILED: /, "failed"),
  ],
});
