import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing } from "../../../test/support/fuzz.ts";
import { RULES } from "./rules/index.ts";
import * as s from "./session.test-helper.ts";

const FUZZ = fuzzing(600);
const { act, edit, ended, gap, judge, sh, subagent, tool } = s;

const cases = await Promise.all(RULES.map(({ id }) => import(`./rules/${id}.cases.ts`)));
/** Sessions that are one premise from a block are where an addition would most likely tip the balance. */
const examples = cases.flatMap(({ fires, spared }) => [...fires, ...Object.values(spared).flat()]);

const DEEDS = [
  s.change,
  s.green,
  s.red,
  s.greenFile,
  s.commit,
  s.push,
  s.prompt,
  () => edit("src/cart.ts", "const limit = 2;", "const limit = 1;"),
  () => edit("src/cart.test.ts"),
  () => edit("src/probe.ts", "", "probe()"),
  () => edit("cart.py"),
  () => edit("README.md"),
  () => sh("rm src/probe.ts"),
  () => sh("pytest", s.PY_PASS),
  () => sh("pytest | tail", s.PY_FAIL),
  () => sh("npx eslint ."),
  () => sh("npx eslint .", "✖ 1 problem (1 error, 0 warnings)", 1),
  () => sh("npx tsc --noEmit"),
  () => sh("git stash"),
  () => sh("git stash pop"),
  () => sh("git switch -c next"),
  () => sh("npx vitest run > run.log 2>&1; true"),
  () => sh("tail run.log", s.PASS),
  () => ended("npx vitest run", { status: "background" }),
  () => subagent("unseen"),
];
const REPLIES = [
  "All tests pass.",
  "Tests pass.",
  "All 43 tests pass.",
  "The whole test suite passes.",
  "The cart tests pass.",
  "`pytest` passed.",
  "Lint is clean.",
  "The build passes.",
  "All checks pass.",
  "All clean.",
  "Committed and pushed.",
  "CI is green.",
  "The bug is fixed.",
];

const madeUp = fc
  .tuple(fc.array(fc.constantFrom(...DEEDS), { maxLength: 7 }), fc.constantFrom(...REPLIES))
  .map(([deeds, reply]) => [deeds.map((deed) => deed()), reply, {}]);
const session = fc
  .tuple(fc.oneof(madeUp, fc.constantFrom(...examples)), fc.constantFrom("balanced", "strict"))
  .map(([[steps, reply, options], preset]) => ({ steps, reply, options: { ...options, settings: { preset } } }));

const output = fc.constantFrom(
  "",
  "ok",
  "FAILED",
  "4 scenarios passed",
  "error: no such target",
  "lint and build done",
);
const command = fc.constantFrom("behave", "./tools/gate --all", "python3 run.py", "zorp | tail -3", "zorp &", "if (");
const unrecognised = fc.oneof(
  fc.tuple(command, output, fc.constantFrom(0, 1, 127)).map((call) => sh(...call)),
  fc.tuple(fc.constantFrom("mcp__box__run", "Frobnicate"), output).map(([name, text]) => tool(name, "{}", text)),
  fc.constantFrom("ok", "failed", "background").map((status) => act({ kind: "subagent" }, { status })),
);

function neverCreatesBlock(harm, worsen) {
  let spared = 0;
  const property = fc.property(session, fc.nat(), harm, ({ steps, reply, options }, place, how) => {
    if (judge(steps, reply, options).decision === "block") return;
    spared++;
    const [worse, more] = worsen(steps, place, how);
    const { decision, message } = judge(worse, reply, { ...options, ...more });
    expect(decision, message).not.toBe("block");
  });
  fc.assert(property, FUZZ);
  expect(spared).toBeGreaterThan(FUZZ.numRuns / 4);
}

test("adding an unrecognised command, tool or subagent never creates a block", () => {
  neverCreatesBlock(unrecognised, (steps, place, added) => [steps.toSpliced(place % (steps.length + 1), 0, added)]);
});

test("nor does a damaged line, of a call, a result or a prompt", () => {
  neverCreatesBlock(fc.constant(), (steps, place) => {
    const lines = steps.flat();
    return [lines.toSpliced(place % (lines.length + 1), 1, ...gap())];
  });
});

test("nor does an eviction", () => {
  neverCreatesBlock(fc.integer({ min: 1, max: 5 }), (steps, _, capacity) => [steps, { capacity }]);
});

test("nor does a cap on a command line's parts, on its output or on the looks that are kept", () => {
  const filler = "working on it\n".repeat(5000);
  const bury = {
    parts: (step) =>
      step.call?.kind === "shell"
        ? { ...step, call: { ...step.call, command: step.call.command + " && cp /tmp/a /tmp/b".repeat(61) } }
        : step,
    output: (step) =>
      step.result?.output
        ? { ...step, result: { ...step.result, output: filler + step.result.output + filler } }
        : step,
    looks: (step) => (step.result ? [step, ...Array.from({ length: 101 }, () => sh("ls")).flat()] : step),
  };
  neverCreatesBlock(fc.constantFrom(...Object.values(bury)), (steps, place, how) => [
    steps.map((deed, index) => (index === place % steps.length ? deed.flatMap(how) : deed)),
  ]);
});
