import { isListed } from "../../../util/tables.ts";
import { labelled } from "../counts.ts";
import { build, implied, lint, tests, typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Proof, Tool } from "../tool.ts";

function proofsOfCommand(command: string): Proof[] {
  const [path = "", ...names] = command.trim().split(" ");
  const parts = path.replace("+", "").split("/");
  const task = parts.pop();
  const targets = parts.filter((scope) => !isListed("Test Compile", scope));
  // A selection that matches nothing succeeds.
  if (task === "testOnly") return [{ ...tests(targets, names.length > 0), needsSummary: true }, ...implied(targets)];
  if (isListed("test testFull testQuick", task)) return [tests(targets, names.length > 0), ...implied(targets)];
  if (isListed("compile package assembly", task)) return [build(targets), typecheck(targets)];
  return task?.startsWith("scalafmtCheck") ? [lint(targets, { formatOnly: true })] : [];
}

export const sbt: Tool = {
  name: "sbt",
  ecosystem: "jvm",
  programs: "sbt sbtn",
  checks(call) {
    const proofs = call.words.flatMap((word) => word.split(";")).flatMap(proofsOfCommand);
    return proofs.length > 0 ? proofs : undefined;
  },
  rewrites: (call) =>
    call.words.some((word) => isListed("scalafmt scalafmtAll", word)) ? { targets: [], cosmetic: true } : undefined,
  readers: [
    {
      kind: "tests",
      rules: [
        total("Tests: succeeded ", /^\[info\] Tests: (succeeded \d+, failed \d+.*)$/, ([, text]) => labelled(text)),
        total(
          ": Total ",
          /^\[(?:info|error)\] (?:Passed|Failed|Error): (Total \d+, Failed \d+.*)$/,
          // sbt 2 counts no test that passed before and has not changed since, so a total of 0 tells nothing.
          ([, text = ""], { has }) =>
            has("Tests: succeeded ") || text.startsWith("Total 0,") ? undefined : labelled(text),
        ),
        total("No tests to run for ", /^\[info\] No tests to run for .*testOnly$/, (_, { has }) =>
          has("Tests: succeeded ") || has(": Total ") ? undefined : "empty",
        ),
        total("TestsFailedException", /^\[error\] .*sbt\.TestsFailedException/, "failed"),
      ],
    },
    {
      kind: "build",
      rules: [
        total("] Total time: ", /^\[(success|error)\] Total time: /, ([, word]) => ({
          outcome: word === "error" ? "failed" : "passed",
          alsoFrom: ["sbt"],
        })),
      ],
    },
  ],
};
