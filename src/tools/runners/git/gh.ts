import type { RunnerCall } from "../call.ts";
import type { Proof, Tool } from "../tool.ts";
import { checksReader, runListReader } from "./gh-output.ts";

function asksForChecks(call: RunnerCall): boolean {
  if (call.is("run")) return call.is("watch view list ls", 1) && !call.has("--log --log-failed");
  if (call.is("api")) return /\/(?:check-runs|check-suites|status|actions\/runs)\b/.test(call.words[1] ?? "");
  const fields = call.values("--json").join();
  return call.is("pr") && (call.is("checks", 1) || fields.includes("statusCheckRollup"));
}

function ciProof(call: RunnerCall): Proof {
  const printsRows = call.is("checks", 1) && !call.has("--json");
  const statusTells = printsRows || (call.is("watch", 1) && call.has("--exit-status"));
  return {
    kind: "ci",
    ...(!statusTells && { needsSummary: true }),
    ...(printsRows && { failuresFirst: true }),
    ...(call.is("list ls", 1) && !call.has("-c --commit") && { mayBeOutdated: true }),
  };
}

export const gh: Tool = {
  name: "gh",
  ecosystem: "any",
  valueOptions:
    "-R --repo --json -q --jq -t --title -b --body -F --body-file -f -X --method -H -L --limit -i --interval",
  idleOptions: "--dry-run --web",
  checks(call) {
    if (asksForChecks(call)) return [ciProof(call)];
    if (call.is("pr") && call.is("create merge", 1)) return [{ kind: "push", implied: true }];
    if (call.is("release") && call.is("create", 1)) return [{ kind: "deploy", implied: true }];
    // Anything else is an alias or an extension.
    return call.is("pr issue run repo api auth release workflow search label gist secret variable browse")
      ? []
      : undefined;
  },
  readers: [checksReader, runListReader],
};
