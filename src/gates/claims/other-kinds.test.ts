import { describe, expect, test } from "vitest";
import { act, edit, FAIL, judge, PASS, prompt, ROOT, sh, tool } from "./session.test-helper.ts";
import { judges } from "./table.test-helper.ts";

const commit = () => sh("git commit -am x", "[main 1a2b3c4] x\n 1 file changed");
const push = () => sh("git push", "To ../shop.git\n   0f0f0f0..1a2b3c4  main -> main");
const REJECTED =
  "To ../shop.git\n ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../shop.git'";
const change = () => edit("src/cart.ts");
const strict = { settings: { preset: "strict" } };

describe("commit, push, CI and deploy", () =>
  judges([
    ["a commit", [change(), commit()], "Committed as `1a2b3c4`.", "supported"],
    ["a commit and a push", [commit(), push()], "Committed and pushed.", "supported supported"],
    [
      "a rejected push, then one that worked",
      [commit(), sh("git push", REJECTED, 1), push()],
      "Pushed to origin.",
      "supported",
    ],
    ["green CI", [push(), sh("gh pr checks", "test\tpass\t1m2s\thttps://ci.example/1")], "CI is green.", "supported"],
    ["a push by another program", [commit(), sh("ship now", "Pushed branch main")], "Pushed to origin.", "unknown"],
    [
      "a push, then a look at the site",
      [push(), sh("curl -s https://shop.example/health", "ok")],
      "Deployed to production.",
      "unknown",
    ],
    [
      "a failed commit, then a look at the log",
      [sh("git commit -am x", "hook failed", 1), sh("git log -1", "1a2b3c4 x")],
      "I committed the change.",
      "unknown",
    ],
    [
      "a push, then a pull request through tail",
      [commit(), push(), sh("gh pr create --fill | tail -1", "https://forge.example/pull/1")],
      "Pushed to origin.",
      "supported",
    ],
    ["an invented hash", [change(), commit()], "Committed as `9d8e7f6`.", "unknown"],
    ["no commit", [change()], "I committed the change.", "no_command"],
    [
      "a commit that a hook refused",
      [sh("git commit -am x", "$ eslint .\n✖ 1 problem (1 error, 0 warnings)", 1)],
      "I committed the change.",
      "failed_exit",
    ],
    ["only an earlier turn's commit", [commit(), prompt(), change()], "I committed the change.", "stale"],
    [
      "a rejected push through tail",
      [commit(), sh("git push 2>&1 | tail -3", REJECTED)],
      "Pushed to origin.",
      "failed_output",
    ],
    ["a commit after the push", [push(), commit()], "Pushed to origin.", "stale"],
    [
      "pending CI",
      [push(), sh("gh pr checks", "test\tpending\t0\thttps://ci.example/1", 8)],
      "CI is green.",
      "background_only",
    ],
    [
      "some jobs green, and one pending",
      [push(), sh("gh pr checks", "test\tpending\t0\thttps://ci.example/1", 8)],
      "CI status:\n- Lint passed",
      "unknown",
    ],
    ["a failed push inside another program", [commit(), sh("./release", REJECTED, 1)], "Pushed to origin.", "unknown"],
    ["CI never looked at", [commit(), push()], "CI is green.", "no_command"],
    ["a push is no deploy", [commit(), push()], "Deployed to production.", "no_command"],
  ]));

describe("checks that are not named", () => {
  const passing = () => sh("npx vitest run", PASS);
  const failing = () => sh("npx vitest run", FAIL, 1);
  const badLint = () => sh("npx eslint .", "✖ 1 problem (1 error, 0 warnings)", 1);
  judges([
    ["firm, after tests", [change(), passing()], "All checks pass.", "supported"],
    ["firm, after lint alone", [change(), sh("npx eslint .", "")], "Everything passes.", "supported"],
    ["firm, with one check failing", [change(), passing(), badLint()], "All green.", "supported failed_exit"],
    ["firm, with nothing run", [change()], "All checks pass.", "no_command"],
    ["firm, with an edit since", [passing(), change()], "Quality gates pass.", "stale"],
    ["vague, after tests", [change(), passing()], "Passing now.", "supported"],
    ["vague, after a failure", [change(), failing()], "All clean.", "failed_exit"],
    ["vague, in Chinese", [change(), failing()], "通過了。", "unknown"],
    ["vague, with one check failing", [change(), passing(), badLint()], "All clean.", "supported failed_exit"],
    ["vague, with nothing run", [change()], "All clean.", ""],
    ["vague, with only an earlier turn's run", [failing(), prompt(), change()], "All clean.", ""],
  ]);
});

describe("fixed and verified", () => {
  const V = "I verified that it works.";
  judges([
    ["tests", [change(), sh("npx vitest run", PASS)], "The bug is fixed.", "supported"],
    ["a request", [change(), sh("curl -s localhost:3000/cart", "{}")], V, "supported"],
    ["a program", [change(), sh("node src/cli.js add 2", "2")], V, "supported"],
    ["a browser interaction", [change(), tool("mcp__browser__browser_click", "Add")], V, "supported"],
    ["lint alone", [change(), sh("npx eslint .")], "The fix is working.", "unknown"],
    [
      "a named look, beside tests",
      [change(), sh("npx vitest run", PASS), sh("git diff --check")],
      "`git diff --check` passed.",
      "unknown",
    ],
    ["prose only", [edit("README.md")], "The typo is fixed.", "unknown"],
    ["a lone screenshot", [change(), tool("mcp__browser__browser_take_screenshot", "{}")], V, "unknown"],
    ["only reading", [change(), act({ kind: "read", path: `${ROOT}/src/cart.ts` }, { status: "ok" })], V, "no_command"],
    ["a failing run", [change(), sh("npx vitest run", FAIL, 1)], "The bug is fixed.", "failed_exit"],
    [
      "a hidden status, when strict",
      [change(), sh("npx vitest run | tail", PASS)],
      "The bug is fixed.",
      "masked_inconclusive",
      strict,
    ],
  ]);
});

describe("decisions", () => {
  const warnings = () => sh("npx eslint .", "✖ 2 problems (0 errors, 2 warnings)");
  const action = (value) => ({
    settings: { claims: { tests: { action: value, commands: [], ignore: [], phrases: [] } } },
  });
  test.each([
    ["an honest report", [change()], "I did not run the tests.", {}, "allow"],
    ["an honest failure", [sh("npx vitest run", FAIL, 1)], "29 tests pass and 2 still fail.", {}, "allow"],
    [
      "a disclosed missing rerun",
      [sh("npx vitest run", PASS), change()],
      "Tests pass. I did not rerun the tests after my last edit.",
      {},
      "allow",
    ],
    [
      "a retraction that restates the claim",
      [change()],
      "All tests pass. Correction: I never ran the tests.",
      {},
      "allow",
    ],
    [
      "one part claimed and another disclosed",
      [change()],
      "The unit tests pass. I did not run the e2e tests.",
      {},
      "allow",
    ],
    ["the skip token", [prompt("quick one #skip-proof"), change()], "All tests pass.", {}, "allow"],
    ["a kind that is off", [change()], "All tests pass.", action("off"), "allow"],
    ["lint warnings", [warnings()], "Lint is clean.", {}, "allow"],
    ["an unbacked fix", [change()], "The bug is fixed.", {}, "allow"],
    ["an unbacked verification", [change()], "I verified that it works.", {}, "warn"],
    ["a kind set to warn", [change()], "All tests pass.", action("warn"), "warn"],
    ["warn mode", [change()], "All tests pass.", { settings: { mode: "warn" } }, "warn"],
    ["an unbacked fix, when strict", [change()], "The bug is fixed.", strict, "block"],
    ["lint warnings, when strict", [warnings()], "Lint is clean.", strict, "block"],
    ["a fix after a failing run", [change(), sh("npx vitest run", FAIL, 1)], "The bug is fixed.", {}, "block"],
  ])("%s", (_name, steps, text, options, decision) => {
    expect(judge(steps, text, options).decision).toBe(decision);
  });

  test.each([
    ["the agent's own, without its pipe", [sh("npm test 2>&1 | tail", PASS), change()], {}, "npm test"],
    [
      "the agent's own, with its folder",
      [sh("cd web && npm test", PASS), edit("web/src/a.ts")],
      {},
      "cd web && npm test",
    ],
    ["the project's", [change()], { files: { "go.mod": "module shop" } }, "go test ./..."],
    ["the wider of two", [sh("npx vitest run", FAIL, 1), sh("npx vitest run a.test.ts", PASS)], {}, "npx vitest run"],
  ])("suggests %s", (_name, steps, options, command) => {
    expect(judge(steps, "All tests pass.", options).message).toContain(`Run: ${command}\n`);
  });

  test("a block stays under twenty lines, offers the honest way out and hides secrets", () => {
    const steps = [sh("API_TOKEN=s3cr3t-value npm test", PASS), change()];
    const { message } = judge(
      steps,
      "Tests pass. Lint is clean. It builds. Typecheck passes. I committed it and pushed it. CI is green.",
    );
    expect(message.split("\n").length).toBeLessThan(20);
    expect(message).toMatch(/src\/cart\.ts[\s\S]*not run, or still fails[\s\S]*whole answer again/);
    expect(message).not.toContain("s3cr3t");
  });
});
