import type { RunnerCall } from "../call.ts";
import { tally } from "../counts.ts";
import { build, implied, lint, tests } from "../proofs.ts";
import { type LineReport, progress, total } from "../reader.ts";
import type { Proof, Tool } from "../tool.ts";

const LINT_TASK = /^(?:lint(?!Fix)|checkstyle|pmd|spotbugs|detekt|ktlint\w*Check|spotless\w*Check)/;
const TEST_TASK = /^(?:test$|test[A-Z]\w*Test$|(?!compile|assemble|clean)[a-z]\w*Tests?$)/;

function proofsOfTask(path: string, call: RunnerCall): Proof[] | undefined {
  const split = path.lastIndexOf(":");
  const task = path.slice(split + 1);
  const module = path.slice(0, Math.max(0, split)).split(":").filter(Boolean).join("/");
  const targets = module ? [module] : [];
  const excluded = call.values("-x --exclude-task").some((name) => name.endsWith("test") || name === "check");
  const run = excluded ? [] : [tests(targets, call.has("--tests"))];
  if (task === "build") return [...run, build(targets), ...implied(targets, ["typecheck", "lint"])];
  if (task === "check") return [...run, ...implied(targets, ["build", "typecheck", "lint"])];
  if (LINT_TASK.test(task)) return [lint(targets, task.startsWith("spotless") ? { formatOnly: true } : {})];
  if (TEST_TASK.test(task)) return [...run, ...implied(targets)];
  if (/^(?:assemble|compile|bundle|install|(?:test)?[cC]lasses$|(?:boot|shadow)?[jJwW]ar$)/.test(task))
    return [build(targets), ...implied(targets, ["typecheck"])];
  if (task === "publish") return [{ kind: "deploy" }];
  return /^(?:clean\w*|tasks|help|dependencies|projects|properties|wrapper|spotlessApply|ktlintFormat)$/.test(task)
    ? []
    : undefined;
}

function failedTask([, task = ""]: string[]): LineReport {
  return { outcome: "failed", kind: LINT_TASK.test(task) ? "lint" : TEST_TASK.test(task) ? "tests" : "build" };
}

export const gradle: Tool = {
  name: "gradle",
  ecosystem: "jvm",
  programs: "gradle gradlew gradlew.bat",
  valueOptions:
    "--tests -x --exclude-task -p --project-dir -b -c -I --init-script -g --console --max-workers --warning-mode --args --configuration",
  idleOptions: "-v -m --dry-run --stop --status --test-dry-run",
  checks(call) {
    const perTask = call.words.map((task) => proofsOfTask(task, call));
    const quiet = call.has("-q --quiet") ? { silentOnSuccess: true } : {};
    const proofs = perTask.flatMap((some) => some ?? []).map((proof) => ({ ...proof, ...quiet }));
    return proofs.length === 0 && perTask.includes(undefined) ? undefined : proofs;
  },
  rewrites: (call) =>
    call.words.some((task) => task.endsWith("spotlessApply") || task.endsWith("ktlintFormat"))
      ? { targets: [], cosmetic: true }
      : undefined,
  readers: [
    {
      kind: "tests",
      accumulates: true,
      rules: [
        total(" completed, ", /^(\d+) tests? completed, (\d+ failed.*)$/, ([, count, text]) =>
          tally(`${count} total, ${text}`),
        ),
        total("No tests found for given", /^> No tests found for given includes/, "empty"),
        // A green run prints no counts, only the task and the last line.
        progress(
          "> Task :",
          /^> Task \S*:(\w+)(?: (UP-TO-DATE|FROM-CACHE|NO-SOURCE|SKIPPED))?$/,
          ([, task = "", state], { has }) => {
            if (!has("BUILD SUCCESSFUL") || !TEST_TASK.test(task)) return undefined;
            return state === "NO-SOURCE" || state === "SKIPPED" ? "empty" : "passed";
          },
        ),
      ],
    },
    {
      kind: "build",
      rules: [
        total("BUILD SUCCESSFUL", /^BUILD SUCCESSFUL(?: in \d.*)?$/, () => ({
          outcome: "passed",
          alsoFrom: ["gradle"],
        })),
        total("Execution failed for task", /^Execution failed for task '\S*:(\w+)'/, (match, { has }) =>
          failedTask(match).kind === "tests" && (has(" completed, ") || has("No tests found"))
            ? undefined
            : failedTask(match),
        ),
        total("BUILD FAILED", /^BUILD FAILED(?: in \d.*)?$/, (_, { has }) =>
          has("Execution failed for task") ? undefined : { outcome: "failed", alsoFrom: ["gradle"] },
        ),
      ],
    },
  ],
};
