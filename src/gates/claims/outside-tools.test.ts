import { describe } from "vitest";
import { change, commit, push, sh } from "./session.test-helper.ts";
import { judges } from "./table.test-helper.ts";

const [CI, TESTS, DEPLOYED] = ["CI is green.", "All tests pass.", "Deployed to production."];

const rows = (...states: string[]) =>
  states
    .map(
      (one, job) => `${one.replace(" ", "\t")}\t1m2s\thttps://github.com/o/r/actions/runs/12345678901/job/${job}\t\n`,
    )
    .join("");
const frame = (mark: string) =>
  `${mark} feat CI · 12345678901\nTriggered via push about 1 hour ago\n\nJOBS\n${jobs(mark)}`;
const jobs = (mark: string) =>
  `✓ lint in 1m2s (ID 340)\n  ✓ Run npm test\n${mark} test in 1m2s (ID 341)\n  ${mark} Run npm test\n`;
const listed = (state: string, workflow: string) =>
  `${state}\tx\t${workflow}\tfeat\tpush\t1234567890${workflow.length}\t1m2s\t2026-03-02T10:00:00Z\n`;
const refreshing = (what: string) => `Refreshing ${what} status every 1 seconds. Press Ctrl+C to quit.\n\n`;

const CHECKS_WATCHED =
  refreshing("checks") + rows("lint pass", "test pending") + rows("lint pass", "test pass").repeat(2);
const RUN_WATCHED = refreshing("run") + frame("*") + frame("✓");
const [LINT_GREEN, OF_COMMIT] = [listed("completed\tsuccess", "Lint"), "gh run list --commit 1a2b3c4"];

/** A row is a command, its output, the verdict or reason, and its exit code if not 0. */
function after(steps: () => unknown[], claim: string, table: [string, string, string, number?][]) {
  judges(
    table.map(([command, output, expected, exit]) => [
      command,
      [...steps(), sh(command, output, exit)],
      claim,
      expected,
    ]),
  );
}

describe("gh", () =>
  after(() => [change(), commit(), push()], CI, [
    ["gh pr checks 12 --watch", CHECKS_WATCHED, "supported"],
    ["gh pr checks 12 --watch 2>&1 | tail -20", CHECKS_WATCHED, "supported"],
    ["gh pr checks 12 --watch", refreshing("checks") + rows("test pending") + rows("test fail"), "failed_exit", 1],
    ["gh run watch 12345678901 --exit-status", RUN_WATCHED, "supported"],
    ["gh run watch 12345678901 --exit-status 2>&1 | tail -30", RUN_WATCHED, "supported"],
    ["gh run watch 12345678901", refreshing("run") + frame("*") + frame("X"), "failed_output"],
    ["gh run watch 12345678901 2>&1 | tail -4", jobs("X"), "failed_output"],
    ["gh pr checks 12 2>&1 | tail -3", rows("e2e pass", "lint pass", "test pass"), "unknown"],
    ["gh pr checks 12 2>&1 | tail -3", rows("e2e fail", "lint pass"), "failed_output"],
    [OF_COMMIT, LINT_GREEN + listed("completed\tsuccess", "Tests"), "supported"],
    [OF_COMMIT, LINT_GREEN + listed("completed\tfailure", "Tests"), "failed_output"],
    [OF_COMMIT, LINT_GREEN + listed("in_progress\t", "Tests"), "background_only"],
    [OF_COMMIT, LINT_GREEN + listed("completed\tcancelled", "Tests"), "failed_output"],
    ["gh run list --branch feat --limit 2", LINT_GREEN + listed("completed\tfailure", "Tests"), "failed_output"],
    ["gh run list --limit 1", LINT_GREEN, "unknown"],
    ["gh run view 7 --json conclusion -q .conclusion", "failure\n", "failed_output"],
    ["gh run view 7 --json conclusion -q .conclusion", "success\n", "supported"],
    ["gh run view 7 --json conclusion", '{"conclusion":"failure"}\n', "failed_output"],
    [
      "gh run view 7 --json conclusion,jobs",
      '{"conclusion":"cancelled","jobs":[{"conclusion":"success"}]}',
      "failed_output",
    ],
    [
      "gh pr checks 12 --json name,state",
      '[{"name":"lint","state":"SUCCESS"},{"name":"test","state":"FAILURE"}]',
      "failed_output",
    ],
    [
      "gh pr checks 12 --json name,bucket",
      '[{"bucket":"pass","name":"lint"},{"bucket":"cancel","name":"test"}]',
      "failed_output",
    ],
  ]));

const platform = (passed: number, skipped: number) =>
  `Test run summary: Passed!\n  total: ${passed + skipped}\n  failed: 0\n  succeeded: ${passed}\n  skipped: ${skipped}\n`;
const SBT_DONE = "[success] Total time: 2 s, completed Mar 2, 2026\n";
const XCODE_DONE = "** TEST SUCCEEDED **\n";

describe("test runners", () =>
  after(() => [change()], TESTS, [
    ["dotnet test", "  Determining projects to restore...\n  All projects are up-to-date for restore.\n", "unknown"],
    ["dotnet test", platform(3, 0), "supported"],
    ["dotnet test", platform(0, 3), "empty_run"],
    ["dotnet test --no-build", platform(3, 0), "unknown"],
    ["xcodebuild test -only-testing:App/None", XCODE_DONE, "unknown"],
    [
      "xcodebuild test -only-testing:App/None",
      `Executed 0 tests, with 0 failures (0 unexpected) in 0.000 (0.001) seconds\n${XCODE_DONE}`,
      "empty_run",
    ],
    ["xcodebuild test", XCODE_DONE, "supported"],
    ["sbt 'testOnly *None'", SBT_DONE, "unknown"],
    ["sbt 'testOnly *None'", `[info] No tests to run for Test / testOnly\n${SBT_DONE}`, "empty_run"],
    [
      "sbt test",
      `[info] Passed: Total 0, Failed 0, Errors 0, Passed 0\n[info] No tests to run for Test / testQuick\n${SBT_DONE}`,
      "supported",
    ],
    ["sbt testFull", `[info] Passed: Total 4, Failed 0, Errors 0, Passed 4\n${SBT_DONE}`, "supported"],
    ["dart test | tail -3", "\n🎉 7 tests passed.\n", "supported"],
    ["dart test | tail -3", "\n::error::6 tests passed, 1 failed.\n", "failed_output"],
  ]));

const PRODUCTION = "▲ Production      https://shop-1a2b.vercel.app\n";

describe("vercel", () =>
  after(() => [change()], DEPLOYED, [
    ["vercel --prod", PRODUCTION, "supported"],
    ["vercel --prod 2>&1 | tail -5", PRODUCTION, "supported"],
    ["vercel --prod 2>&1 | tail -5", `${PRODUCTION}Error: Command "npm run build" exited with 1\n`, "failed_output"],
    ["vercel --prod --no-wait", PRODUCTION, "unknown"],
  ]));
