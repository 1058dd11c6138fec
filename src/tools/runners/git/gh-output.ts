import { isListed } from "../../../util/tables.ts";
import { type LineContext, type LineReport, type Mark, progress, type Reader, total } from "../reader.ts";

const FAILED = "fail failure timed_out startup_failure error action_required cancel cancelled";
const PENDING = "pending queued in_progress waiting requested expected";

/** The checks of a pull request, or one run. */
export const checksReader: Reader = {
  kind: "ci",
  accumulates: true,
  select: lastFrame,
  rules: [
    total("\t", /^([^\t]+)\t(pass|fail|pending|skipping)\t(?:0|\d[\dhms]*[hms])(?:\t(\S*).*)?$/, readRow),
    total("All checks were successful", /^All checks were successful$/, () => ({ outcome: "passed", subject: "all" })),
    total("Some checks ", /^Some checks (were not successful|are still pending)$/, ([, words]) => ({
      outcome: words === "are still pending" ? "pending" : "failed",
      subject: "all",
    })),
    total("no checks reported", /^no checks reported on the /, "empty"),
    total("completed with '", /^(?:[✓X] )?Run .+ \((\d+)\) (?:has already )?completed with '(\w+)'$/, readState),
    total(" · ", /^([✓X*]) \S+ .+ · (\d{6,})$/, ([, sign, subject]) => ({
      subject,
      outcome: sign === "✓" ? "passed" : sign === "X" ? "failed" : "pending",
    })),
    progress(" (ID ", /^X .+ in \d\w+ \(ID \d+\)$/, "failed"),
    progress('{"', /^\[?\{"/, readJson),
    progress('"conclusion": ', /^"conclusion": /, readJson),
    progress('"bucket": ', /^"bucket": /, readJson),
    progress('"StatusContext"', /^"__typename": /, readJson),
    // All that `--jq .conclusion` prints.
    ...["success", "failure", "cancelled", "timed_out"].map((word) =>
      progress(word, /^(?:completed\W{1,3})?(success|failure|cancelled|timed_out)$/, ([, state], { previous, next }) =>
        previous() === "" && next() === "" ? { outcome: outcomeOf(state), ambiguous: true } : undefined,
      ),
    ),
  ],
};

/** `gh run list`: status, conclusion, title, workflow, branch, event and id, with the newest run first. */
export const runListReader: Reader = {
  kind: "ci",
  accumulates: true,
  select: newestPush,
  rules: [
    progress(
      "\t",
      /^(?:completed\t(\w+)|(in_progress|queued|waiting|pending|requested)\t)\t(?:[^\t]*\t){4}\d+\t/,
      ([, conclusion, status]) => ({ outcome: outcomeOf(conclusion ?? status) }),
    ),
  ],
};

/** Watching prints every state in turn, and off a terminal nothing marks where the last frame begins. */
function lastFrame(marks: Mark[]): Mark[] {
  const latest = new Map(marks.map((mark) => [mark.subject, mark]));
  const last = marks.filter((mark) => mark.subject === undefined || latest.get(mark.subject) === mark);
  // People call CI green once its workflows are, whatever a review bot or a preview service is still doing.
  const isWorkflow = ({ text }: Mark) => text.includes("/actions/runs/");
  const open = last.filter(({ outcome }) => outcome !== "passed" && outcome !== undefined);
  const awaitsOnlyApps = open.length > 0 && open.every((mark) => mark.outcome === "pending" && !isWorkflow(mark));
  return awaitsOnlyApps && last.some(isWorkflow) ? [] : last;
}

/** A push starts one run for each workflow, all under one title. An earlier run of a workflow is history. */
function newestPush(marks: Mark[]): Mark[] {
  const rows = marks.map((mark) => {
    const [, , title, workflow, branch] = mark.text.split("\t");
    return { mark, workflow, push: `${branch} ${title}` };
  });
  const ofNewest = rows.filter(({ push }) => push === rows[0]?.push);
  return [...new Map(ofNewest.reverse().map(({ workflow, mark }) => [workflow, mark])).values()].reverse();
}

function outcomeOf(state = ""): LineReport["outcome"] {
  if (isListed(FAILED, state)) return "failed";
  if (isListed(PENDING, state)) return "pending";
  return isListed("pass success", state) ? "passed" : undefined;
}

function readRow([, name, state, link]: string[]): LineReport {
  return { subject: `${name}\t${link}`, outcome: outcomeOf(state) };
}

function readState([, subject, state]: string[]): LineReport | undefined {
  const outcome = outcomeOf(state);
  return outcome && { outcome, subject };
}

/** `gh --json` prints one long line, of which a pattern sees only the ends. */
function readJson(_: string[], { has }: LineContext): LineReport | undefined {
  const holds = (key: string, values: string) =>
    values.split(" ").some((value) => has(`"${key}":"${value}"`) || has(`"${key}": "${value}"`));
  const isOfChecks = has("CheckRun") || has("StatusContext") || has('"bucket"') || has('"conclusion"');
  if (!isOfChecks && !(has('"name"') && holds("state", "SUCCESS FAILURE"))) return undefined;
  const failed =
    holds("conclusion", "FAILURE failure TIMED_OUT timed_out CANCELLED cancelled startup_failure") ||
    holds("state", "FAILURE ERROR CANCELLED TIMED_OUT") ||
    holds("bucket", "fail cancel");
  const pending =
    holds("status", "IN_PROGRESS QUEUED in_progress queued") ||
    holds("state", "PENDING IN_PROGRESS QUEUED") ||
    holds("bucket", "pending");
  const passed = holds("conclusion", "SUCCESS success") || holds("state", "SUCCESS") || holds("bucket", "pass");
  // A list of runs holds older ones too, so only agreement among them tells.
  const isHistory = !has("CheckRun") && !has('"bucket"') && !has('"jobs"') && holds("conclusion", "success");
  if (isHistory && (failed || pending)) return undefined;
  const outcome = failed ? "failed" : pending ? "pending" : passed ? "passed" : undefined;
  return outcome && { outcome, ...(!isOfChecks && { ambiguous: true }) };
}
