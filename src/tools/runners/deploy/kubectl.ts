import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { deployer } from "./deployer.ts";

export const kubectl: Tool = deployer({
  name: "kubectl",
  programs: "kubectl oc",
  valueOptions: "-n --namespace --context --kubeconfig -f -k",
  idleOptions: "--dry-run",
  deploys: (call) => call.is("apply replace") || (call.is("rollout set") && call.is("status restart image", 1)),
  rules: [
    progress(
      ".apps/",
      /^(?:deployment|statefulset|daemonset)\.apps\/\S+ (?:created|configured|unchanged|restarted|image updated)$/,
      "passed",
    ),
    progress("Waiting for deployment ", /^Waiting for deployment ".+" rollout to finish/, "pending"),
    total("successfully rolled out", /^(?:deployment|daemon set) ".+" successfully rolled out$/, "passed"),
    total("exceeded its progress deadline", /^error: deployment ".+" exceeded its progress deadline$/, "failed"),
    total("Error from server", /^Error from server.*: error when (?:creating|applying)/, "failed"),
  ],
});
