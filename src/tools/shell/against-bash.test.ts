import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing } from "../../../test/support/fuzz.ts";
import { observe, parseShell } from "./index.ts";

const FUZZING = fuzzing(300);

// `job` prints its number, and tells descriptor 3 how it ends. Only bash sees this definition.
const STAND_IN = 'job() { echo "$1 $2" >&3; echo "from job $1"; return $2; }\n';

const { list } = fc.letrec<{ simple: string; command: string; chain: string; list: string }>((tie) => ({
  simple: fc.oneof(
    { weight: 5, arbitrary: fc.constantFrom("job # 0", "job # 0", "job # 1", "job # 2") },
    fc.constantFrom("echo mark#", "echo ---", 'echo "rc=$?"', 'echo "rc#=$?"', 'echo "first=${PIPESTATUS[0]}"'),
    fc.constantFrom("true", "false", "rc=$?", "rc=1", 'echo "saved $rc"', "exit $rc", "exit 1", "[ $? -eq 0 ]"),
    fc.constantFrom("set -e", "set +e", "set -o pipefail", "out=$(job # 1)", "out=$(job # 0)", "job # 1 >/dev/null"),
  ),
  command: fc.oneof(
    { maxDepth: 3 },
    { weight: 8, arbitrary: tie("simple") },
    tie("simple").map((simple) => `${simple} | tail -1`),
    tie("simple").map((simple) => `! ${simple}`),
    tie("list").map((body) => `( ${body} )`),
    tie("list").map((body) => `{ ${body}; }`),
    tie("list").map((body) => `{ ${body}; } | cat`),
    fc.tuple(tie("chain"), tie("chain"), tie("chain")).map(([a, b, c]) => `if ${a}; then ${b}; else ${c}; fi`),
  ),
  chain: fc
    .tuple(tie("command"), fc.array(fc.tuple(fc.constantFrom("&&", "&&", "||"), tie("command")), { maxLength: 2 }))
    .map(([first, rest]) => [first, ...rest.flat()].join(" ")),
  list: fc.array(tie("chain"), { minLength: 1, maxLength: 3 }).map((chains) => chains.join("; ")),
}));

test("what is observed of a generated line never contradicts bash", { timeout: FUZZING.numRuns * 200 }, () => {
  let settled = 0;
  const property = fc.property(list, (template) => {
    let count = 0;
    const command = `rc=0; ${template.replaceAll("#", () => String(count++))}`;
    const ran = spawnSync("bash", ["-c", STAND_IN + command], {
      encoding: "utf8",
      env: { PATH: process.env.PATH },
      stdio: ["ignore", "pipe", "ignore", "pipe"],
    });
    const truth = new Map(
      String(ran.output[3])
        .split("\n")
        .map((record) => record.split(" ") as [string, string]),
    );
    const line = parseShell(command, "/p");
    expect(line.parsed).toBe(true);
    observe(line, { exit: ran.status ?? undefined, output: ran.stdout }).forEach(
      ({ status, output, view, shared }, index) => {
        const { program, args: [number = ""] = [] } = line.invocations[index] ?? {};
        if (program !== "job") return;
        const actual = !truth.has(number) ? "not_run" : truth.get(number) === "0" ? "passed" : "failed";
        if (status !== "hidden" && status !== "suspect") {
          expect(`job ${number} ${status}`).toBe(`job ${number} ${actual}`);
          settled++;
        }
        if (status === "passed" && view === "whole" && !shared) expect(output).toBe(`from job ${number}`);
      },
    );
  });
  fc.assert(property, FUZZING);
  expect(settled).toBeGreaterThan(FUZZING.numRuns / 2);
});
