import { build } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const docker: Tool = {
  name: "docker build",
  ecosystem: "any",
  programs: "docker podman docker-compose",
  valueOptions: "-f --file -p --project-name --profile --env-file --context -H",
  idleOptions: "--dry-run --check",
  checks(call) {
    const at = call.is("compose buildx image stack") ? 1 : 0;
    if (call.is("build bake", at)) return [build()];
    if (call.is("push", at)) return [{ kind: "deploy", runner: "docker push", implied: true }];
    if (call.is("stack") && call.is("deploy", at)) return [{ kind: "deploy", runner: "docker stack" }];
    return call.is("images pull login tag rm rmi", at) ? [] : undefined;
  },
  readers: [
    {
      kind: "build",
      accumulates: true,
      rules: [
        total(" naming to ", /^(?:#\d+|=> =>) naming to \S+/, "passed"),
        total(" writing image ", /^(?:#\d+|=> =>) writing image sha256:/, "passed"),
        total("Successfully built ", /^Successfully built [\da-f]{12}$/, "passed"),
        total("failed to solve", /^(?:ERROR: )?(?:failed to build: |target \S+ )?failed to solve: /, "failed"),
      ],
    },
  ],
};
