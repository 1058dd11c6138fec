import { expect, test } from "vitest";
import { factsOf } from "../../../../evidence/facts/facts.ts";
import {
  change,
  commit,
  edit,
  FAIL,
  gap,
  green,
  greenFile,
  PASS,
  PY_PASS,
  push,
  ROOT,
  red,
  sh,
  stopOf,
} from "../../../../gates/claims/session.test-helper.ts";
import { deliveriesIn } from "./carried.ts";
import { ciAfter, judgeHandOver } from "./judge.ts";

const send = () => [...commit(), ...push()];
const lint = () => sh("npx eslint .");
const request = () => sh("gh pr create --fill", "https://example.com/shop/pull/7");
const ci = (state) =>
  sh("gh pr checks", `test\t${state}\t1m4s\thttps://example.com/actions/runs/1`, Number(state === "fail"));
const PUSHED = "To ../shop.git\n   0f0f0f0..1a2b3c4  main -> main";
const TREE = `${ROOT}/.worktrees/other`;

/** The state of each hand-over that counts, with what CI then said. */
function states(steps): string {
  const { stop, project } = stopOf(steps, "Done.");
  const facts = factsOf(stop.record(), project, "");
  return deliveriesIn(facts)
    .flatMap((delivery) => {
      const verdict = judgeHandOver(delivery, facts);
      return verdict ? [verdict.state, ciAfter(delivery)].filter(Boolean).join("/") : [];
    })
    .join(" ");
}

test.each([
  ["a pass after the edit", [change(), green(), send()], "checked"],
  ["a failure", [change(), red(), send()], "red"],
  ["a failure behind a pipe", [change(), sh("npx vitest run | tail -3", FAIL), send()], "red"],
  ["a failure beside a check that passed", [change(), red(), lint(), send()], "red"],
  ["a failure beside a pass in another language", [change(), red(), sh("pytest", PY_PASS), send()], "red"],
  ["a failure of code from before the session", [red(), push()], "red"],
  ["a failure that was mended", [change(), red(), edit("src/tax.ts"), green(), send()], "checked"],
  ["a failure, and a narrower pass", [change(), red(), greenFile(), send()], "unknown"],
  [
    "a failure only with the work stashed",
    [change(), green(), sh("git stash"), red(), sh("git stash pop"), send()],
    "unknown",
  ],
  ["a mistyped command", [change(), sh("pytest", "bash: pytest: command not found", 127), green(), send()], "checked"],
  ["an edit after the pass", [change(), green(), edit("src/tax.ts"), send()], "stale"],
  ["an edit after the failure", [change(), red(), edit("src/tax.ts"), send()], "stale"],
  ["only lint after the suite went out of date", [green(), change(), lint(), send()], "stale"],
  ["only tests after lint went out of date", [lint(), change(), green(), send()], "checked"],
  ["a comment after the pass", [change(), green(), edit("src/cart.ts", "a();", "a(); // why"), send()], "checked"],
  ["an edit that was not committed", [change(), green(), commit(), edit("src/tax.ts"), push()], "checked"],
  ["no run", [change(), send()], "never_run"],
  ["a run only after the push", [change(), send(), green()], "never_run"],
  ["a run of another language", [edit("src/api.py"), change(), green(), send()], "never_run"],
  ["a run for each language", [edit("src/api.py"), sh("pytest", PY_PASS), change(), green(), send()], "checked"],
  ["only a format check", [change(), sh("npx prettier --check ."), send()], "never_run"],
  ["a pull request that pushes by itself", [change(), commit(), request()], "never_run"],
  [
    "a quiet push behind a pipe",
    [change(), commit(), sh("git push -q 2>&1 | tail -1", "remote: See you")],
    "never_run",
  ],
  [
    "a run in the same line",
    [change(), sh("npx vitest run && git commit -am x && git push", `${PASS}${PUSHED}`)],
    "checked",
  ],
  ["a run by the push's hook", [change(), commit(), sh("git push", `${PASS}${PUSHED}`)], "checked"],
  [
    "a commit's hook",
    [change(), sh("git commit -am x", "[STARTED] Running tasks for staged files...\n[main 1a2b3c4] x"), push()],
    "unknown",
  ],
  ["a program that cannot be read", [change(), sh("./frob"), send()], "unknown"],
  ["a gap in the record", [change(), gap(), send()], "unknown"],
  ["a run in another checkout", [change(), sh(`cd ${TREE} && npx vitest run`, PASS), send()], "unknown"],
  ["an edit in another checkout", [edit(`${TREE}/src/cart.ts`), send()], ""],
  ["only prose and a version", [edit("README.md"), edit("package.json"), send()], ""],
  ["a refused push", [change(), commit(), sh("git push", "error: failed to push some refs", 1)], ""],
  ["a push of nothing", [change(), sh("git push", "Everything up-to-date")], ""],
  [
    "a dry run, a deletion and tags",
    [change(), commit(), sh("git push -n"), sh("git push origin :old"), sh("git push --tags")],
    "",
  ],
  ["a push, and then its pull request", [change(), send(), request(), ci("fail")], "never_run/failed"],
  ["a second push with no new code", [change(), red(), send(), edit("README.md"), send()], "red"],
  [
    "CI after each push",
    [change(), send(), ci("fail"), edit("src/tax.ts"), green(), send(), ci("pass")],
    "never_run/failed checked/passed",
  ],
])("%s", (_, steps, expected) => {
  expect(states(steps)).toBe(expected);
});
