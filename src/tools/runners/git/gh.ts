import { isListed } from "../../../util/tables.ts";
import type { Call } from "../call.ts";
import { type Context, progress, type Reading, start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

const FAILED = "fail failure timed_out startup_failure error action_required";
const PENDING = "pending queued in_progress waiting requested expected";

function outcomeOf(state = ""): Reading["outcome"] {
  const word = state.toLowerCase();
  if (isListed(FAILED, word)) return "failed";
  if (isListed(PENDING, word)) return "pending";
  return isListed("pass success", word) ? "passed" : undefined;
}

function readState([, subject, state]: string[]): Reading | undefined {
  const outcome = outcomeOf(state);
  return outcome && { outcome, subject };
}

/** `gh --json` prints one long line, of which a pattern sees only the ends. */
function readJson(_: string[], { has }: Context): Reading | undefined {
  const holds = (key: string, values: string) =>
    values.split(" ").some((value) => has(`"${key}":"${value}"`) || has(`"${key}": "${value}"`));
  if (!has("CheckRun") && !has("StatusContext") && !has('"bucket"') && !has('"conclusion"')) return undefined;
  const failed =
    holds("conclusion", "FAILURE failure TIMED_OUT") || holds("state", "FAILURE ERROR") || holds("bucket", "fail");
  const pending =
    holds("status", "IN_PROGRESS QUEUED in_progress queued") || holds("state", "PENDING") || holds("bucket", "pending");
  const passed = holds("conclusion", "SUCCESS success") || holds("state", "SUCCESS") || holds("bucket", "pass");
  // A list of runs holds older ones too, so only agreement among them tells.
  const isHistory = !has("CheckRun") && !has('"bucket"') && !has('"jobs"') && holds("conclusion", "success");
  if (isHistory && (failed || pending)) return undefined;
  return failed ? { outcome: "failed" } : pending ? { outcome: "pending" } : passed ? { outcome: "passed" } : undefined;
}

function asksForChecks(call: Call): boolean {
  if (call.is("run")) return call.is("watch view list ls", 1) && !call.has("--log --log-failed");
  if (call.is("api")) return /\/(?:check-runs|check-suites|status|actions\/runs)\b/.test(call.words[1] ?? "");
  const fields = call.values("--json").join();
  return call.is("pr") && (call.is("checks", 1) || fields.includes("statusCheckRollup"));
}

export const gh: Tool = {
  name: "gh",
  ecosystem: "any",
  valueOptions:
    "-R --repo --json -q --jq -t --title -b --body -F --body-file -f -X --method -H -L --limit -i --interval",
  idleOptions: "--dry-run --web",
  checks(call) {
    if (asksForChecks(call)) return [{ kind: "ci" }];
    if (call.is("pr") && call.is("create merge", 1)) return [{ kind: "push", implied: true }];
    if (call.is("release") && call.is("create", 1)) return [{ kind: "deploy", implied: true }];
    // Anything else is an alias or an extension.
    return call.is("pr issue run repo api auth release workflow search label gist secret variable browse")
      ? []
      : undefined;
  },
  readers: [
    {
      kind: "ci",
      accumulates: true,
      rules: [
        start("Refreshing ", /^Refreshing (?:checks|run) status every /),
        total("\t", /^([^\t]+)\t(pass|fail|pending)\t(?:0|\d[\dhms]*[hms])(?:\t(\S*).*)?$/, ([, name, state, link]) =>
          readState(["", `${name}\t${link}`, state ?? ""]),
        ),
        total("All checks were successful", /^All checks were successful$/, "passed"),
        total("Some checks ", /^Some checks (were not successful|are still pending)$/, ([, words]) =>
          words === "are still pending" ? "pending" : "failed",
        ),
        total("no checks reported", /^no checks reported on the /, "empty"),
        total("completed with '", /^(?:[✓X] )?Run (.+) (?:has already )?completed with '(\w+)'$/, readState),
        total(" · ", /^([✓X*]) \S+ .+ · (\d{6,})$/, ([, sign, subject]) => ({
          subject,
          outcome: sign === "✓" ? "passed" : sign === "X" ? "failed" : "pending",
        })),
        // Runs are listed newest first, and the older ones say nothing of the present.
        progress(
          "\t",
          /^(?:completed\t(\w+)|(in_progress|queued|waiting)\t)\t.*\t\d{6,}\t/,
          ([, conclusion, status], { previous }) =>
            /^(?:completed|in_progress|queued|waiting)\t/.test(previous())
              ? undefined
              : outcomeOf(conclusion ?? status),
        ),
        progress('{"', /^\[?\{"/, readJson),
        progress('"conclusion": ', /^"conclusion": /, readJson),
        progress('"bucket": ', /^"bucket": /, readJson),
        progress('"StatusContext"', /^"__typename": /, readJson),
      ],
    },
  ],
};
