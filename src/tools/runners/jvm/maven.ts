import { isListed } from "../../../util/tables.ts";
import { labelled } from "../counts.ts";
import { build, implied, lint, tests, typecheck } from "../proofs.ts";
import { type LineReport, progress, start, total } from "../reader.ts";
import type { Proof, Tool } from "../tool.ts";

const TESTING = "test package verify install deploy integration-test surefire:test failsafe:integration-test";
const LINTING = "checkstyle:check pmd:check spotbugs:check ktlint:check detekt:check";

/** The kind of check that a failed plugin stands for. */
function failedGoal([, plugin = ""]: string[]): LineReport {
  if (/surefire|failsafe/.test(plugin)) return { outcome: "failed", kind: "tests" };
  return { outcome: "failed", kind: /checkstyle|pmd|spotbugs|spotless|ktlint|detekt/.test(plugin) ? "lint" : "build" };
}

export const maven: Tool = {
  name: "maven",
  ecosystem: "jvm",
  programs: "mvn mvnw mvnd",
  valueOptions:
    "-pl --projects -f --file -P --activate-profiles -s --settings -T --threads -rf --resume-from -l --log-file",
  idleOptions: "-v",
  checks(call) {
    const runs = (goals: string) => call.words.some((goal) => isListed(goals, goal));
    const targets = call
      .values("-pl --projects")
      .flatMap((list) => list.split(","))
      .filter((name) => !name.startsWith("!"));
    const quiet = call.has("-q --quiet") ? { silentOnSuccess: true } : {};
    const proofs: Proof[] = [];
    if (runs(TESTING) && !call.has("-DskipTests -Dmaven.test.skip"))
      proofs.push({ ...tests(targets, call.has("-Dtest -Dit.test -Dgroups")), ...quiet });
    if (runs("compile test-compile package verify install deploy"))
      proofs.push(build(targets, quiet), typecheck(targets, { ...quiet, implied: true }));
    else if (runs(TESTING)) proofs.push(...implied(targets));
    if (runs(LINTING)) proofs.push(lint(targets, quiet));
    else if (runs("spotless:check")) proofs.push(lint(targets, { ...quiet, formatOnly: true }));
    else if (runs("verify install")) proofs.push(...implied(targets, ["lint"]));
    if (runs("deploy")) proofs.push({ kind: "deploy" });
    const harmless = (goal: string) => /^(?:clean$|validate$|dependency:|help:|versions:|spotless:)/.test(goal);
    return proofs.length > 0 || call.words.every(harmless) ? proofs : undefined;
  },
  rewrites: (call) => (call.words.includes("spotless:apply") ? { targets: [], cosmetic: true } : undefined),
  readers: [
    {
      kind: "tests",
      accumulates: true,
      rules: [
        start("Scanning for projects", /^\[INFO\] Scanning for projects/),
        total(
          "Tests run: ",
          /^(?:\[[A-Z]+\] )?(Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+)(?:, Flakes: \d+)?$/,
          ([, text]) => labelled(text),
        ),
        progress(
          "Time elapsed",
          /^(?:\[[A-Z]+\] )?(Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+), Time elapsed/,
          ([, text]) => labelled(text),
        ),
        progress("No tests to run", /^\[INFO\] No tests to run\.$/, "empty"),
        progress("Tests are skipped", /^\[INFO\] Tests are skipped\.$/, "empty"),
        total("Failed to execute goal", /^\[ERROR\] Failed to execute goal \S+(?:surefire|failsafe)/, "failed"),
      ],
    },
    {
      kind: "build",
      rules: [
        total("BUILD SUCCESS", /^\[INFO\] BUILD SUCCESS$/, () => ({ outcome: "passed", alsoFrom: ["maven"] })),
        total("BUILD FAILURE", /^\[INFO\] BUILD FAILURE$/, (_, { has }) =>
          has("Failed to execute goal") || has("Tests run: ") ? undefined : "failed",
        ),
        total("Failed to execute goal", /^\[ERROR\] Failed to execute goal (\S+)/, (match) =>
          failedGoal(match).kind === "tests" ? undefined : failedGoal(match),
        ),
        progress("COMPILATION ERROR", /^\[ERROR\] COMPILATION ERROR/, "failed"),
      ],
    },
  ],
};
