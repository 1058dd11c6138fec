import type { RunnerCall } from "../call.ts";
import type { LinePattern } from "../reader.ts";
import type { Tool } from "../tool.ts";

interface Deployer extends Pick<Tool, "name" | "programs" | "valueOptions" | "idleOptions"> {
  deploys(call: RunnerCall): boolean;
  rules: LinePattern[];
}

/** Its other subcommands stay unknown: they may run programs or inspect a live service. */
export function deployer({ deploys, rules, ...tool }: Deployer): Tool {
  return {
    ...tool,
    ecosystem: "any",
    checks: (call) =>
      deploys(call)
        ? [{ kind: "deploy", ...(call.has("--no-wait --detach --async") && { returnsEarly: true }) }]
        : undefined,
    readers: [{ kind: "deploy", accumulates: true, rules }],
  };
}
