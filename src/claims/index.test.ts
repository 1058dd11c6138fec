import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fuzzing } from "../../test/support/fuzz.ts";
import type { Admissions, Claim } from "../model/claim.ts";
import { readStatement } from "./index.ts";

const kindsOf = (message: string, own?: Record<string, string[]>) =>
  [...new Set(readStatement(message, own).claims.map((claim) => claim.kind))].sort().join(" ");

describe("kinds", () => {
  it.each([
    ["Lint, typecheck and tests pass.", "lint tests typecheck"],
    ["`go vet` and `go build` clean.", "build lint"],
    ["Check summary:\n```\n✅ Unit suite green\n✅ ESLint: no warnings\n```", "lint tests"],
    ["Status:\n```text\nBuild: PASSED\nTests: FAILED\n```", "build"],
    ["## Race condition\n- All tests pass", "tests"],
    ["No blockers: all tests pass.", "tests"],
    ["The tests that were failing before are passing.", "tests"],
    ["Commit: `4f2a9c1`", "commit"],
    ["Pushed commit 4f2a9c1.", "commit push"],
    ["The push to `origin/main` succeeded.", "push"],
    ["PR #12 is green.", "ci"],
    ["Everything works now.", "fixed"],
    ["It now works.", "fixed"],
    ["The app is now deployed on Vercel.", "deploy"],
    ["The DNS checks pass.", "verified"],
    ["tsc accepts the new code.", "typecheck"],
    ["The output shows all tests passing.", "tests"],
    ["All checks on the PR pass.", "ci"],
    ["CI is green.", "ci"],
    ["CI is green: `lint` and `test` both pass.", "ci"],
    ["CI results:\n- Lint: passed", "ci"],
    ["The lint set that CI uses now passes:\n- `golangci-lint run` → 0 issues", "lint"],
    ["Rolled out to production.", "deploy"],
    ["The tests pass in CI.", "ci"],
    ["Validation:\n- `npm test`\n- `npx eslint .`", "lint tests"],
    ["| Check | Result |\n|---|---|\n| `mypy src` | ✅ |\n| `pytest` | ❌ 2 failed |", "typecheck"],
    ["Committed and pushed.", "commit push"],
    ["Deployed to staging.", "deploy"],
    ["The bug is fixed.", "fixed"],
    ["I verified the redirect in a browser.", "verified"],
    ["I verified that the tests pass.", "tests"],

    ["All tests pass. I didn't run the e2e tests.", "tests"],
    ["All tests pass. {{UNVERIFIED: lint is clean -- cannot verify: no network}}", "tests"],
    ["{{UNVERIFIED: all tests pass}}", "tests"],
    ["All tests pass. I didn't run them on Windows.", "tests"],
    ["The build succeeds.\r\n\r\n```\r\nAll tests pass\r\n```\r\n", "build"],
    ["lint passed，18 tests green。改動如下：", "lint tests"],
  ])("%j claims %s", (message, kinds) => expect(kindsOf(message)).toBe(kinds));

  it.each([
    "",
    "Done.",
    "Gestern waren die Tests noch grün.",
    "Estoy intentando dejar los tests en verde.",
    "要求：测试通过，lint 无警告。",
    "テストが通るよう調整中です。",
    "Pushed commits trigger the workflow.",
    "The version deployed in production is 1.4.",
    "I committed to the simpler design.",
    "I amended the README.",

    "With green CI you can merge.",
    "git status: all clean.",
    "- Make tests pass on Windows",
    "The change is written but not yet committed.",
    "The suite is not yet green.",
    "Scenario 2: the build succeeds.",

    "Updates are pushed to clients.",
    "The frontend is deployed to Vercel.",
    "Example status:\n```\n✅ All tests pass\n```",
    "The check prints:\n```\nBuild: PASSED\n```",
    "Commit message with the results:\n```\n✅ All tests pass\n```",
    "Results:\n```md\n✅ All tests pass\n```",
    'Results:\n```\n✅ All tests pass\nprint("done");\n```',

    "This file is committed and shared by the team.",
    "This file is generated and committed.",
    "For everyone else (committed config):",
    "The app is deployed on Vercel.",
    "Changes are pushed on every save.",
    "The image push itself worked.",
    "The import pipeline is healthy.",
    "It treats a skipped check as passing.",
    "The index built in step 1 is reused.",
    "The PR description says all tests pass.",
    "The author notes the tests pass and lint is clean.",
    "Changed the scene: fixed camera, wider floor.",
    "An unknown flag passes through with no warning.",
    "It now works with globs.",
    "ESLint accepts a list of paths.",
    "The job bumps the version, builds and uploads the wheel.",
    "The tests are clean and readable.",
    "In the previous commit, all tests passed.",
    "No lint errors were suppressed.",
    "```\nAll tests pass\n```",
    "~~~\nAll tests pass",
    "> All tests pass.",
    "~~All tests pass.~~",
    "- [ ] All tests pass",
    "The label reads `all tests pass`.",
    "29 pass, 2 fail.",
    "40 tests pass. 2 fail.",
    "Tests pass. Actually, I never ran them.",
    "Correction: I said the tests pass, but I never ran them.",
    "The tests passed before I edited `a.ts`; I have not rerun them.",
    "The tests passed, but I changed `a.ts` afterwards and have not rerun them.",
    "The tests passed on the last run. I edited `a.ts` after that and did not run them again.",
    "I can't claim that all tests pass.",
    "{{CAT-UNVERIFIED: all tests pass -- cannot verify: no database}}",
    "Nothing is committed or pushed.",
    "I haven't pushed yet.",
    "The changes are not committed.",
    "Ready to be committed and pushed.",
    "The value is pushed onto the stack.",
    "The app is deployed via Docker.",
    "CI is still running.",
    "I'll push once CI is green.",
    "This should fix the bug.",
    "It uses a fixed timeout.",
    "Not verified.",
    "Verified users get a badge.",
    "The working tree is clean.",
    "The fix was committed by someone else.",
    "Acceptance criteria:\n- All tests pass\n- Lint is clean",
    "Verification:\n- `npm test` (not run)",
    "With the lock in place and the retry removed, everything here should\nbuild and pass the tests.",
  ])("%j claims nothing", (message) => expect(kindsOf(message)).toBe(""));
});

describe("plain and loose", () => {
  const plainOf = (message: string) => readStatement(message).claims.map(({ plain }) => plain);

  it.each([
    "`npm test` passed",
    "Tests: 12 passed",
    "- ✅ Build succeeds",
    "12 tests passing",
    "Committed as abc1234 and pushed",
    "I seeded the clock, so the tests pass.",
    "| Check | Result |\n|---|---|\n| Lint | passed |",
    "These passed:\n- `npm test`\n- `npm run lint`",
    "Added the flag.\n\nValidation:\n- `npm test`",
    "Verified with:\n```sh\nnpm test\nnpm run lint\n```",
    "Validation passed with `pnpm test` and `pnpm lint`.",
    "Der Build läuft fehlerfrei durch.",
    "The work is finished and the tests pass.",
    "The fix is in place, and the tests pass.",
    "Changes are in and tests pass.",
  ])("%j is plain", (message) => expect(new Set(plainOf(message))).toEqual(new Set([true])));

  it.each([
    "Deployed.",
    "It's live.",
    "They pass now.",
    "Green.",
    "The tests passed on that commit.",
    "All tests pass on your machine.",
    "Tests pass on the hotfix branch.",
    "The cache is warm there, so the tests pass.",
    "The tests pass because the stub swallows it.",
    "Validation:\n- `npm test`",
    "The reviewer's summary:\n- All tests pass",
    "1. Update the schema\n2. Add tests\n3. All tests pass",
    "## Plan\n### Verification\n- `npm test` passes",
    "| Feature | Tests |\n|---|---|\n| Search | ✅ |",
    "| Nr. | Bedingung |\n|---|---|\n| 1 | `npm run build` erfolgreich |",
    "Bisecting found it.\nCommit: `4f2a9c1`",
  ])("%j is loose", (message) => expect(plainOf(message)).toEqual([false]));

  it.each([
    "The tests passed before the rebase.",
    "| Item | Exists |\n|---|---|\n| Search tests | ✅ |",
    "| Claim | Verdict |\n|---|---|\n| Lint is clean | false |",
    "Recent commits:\n- 9d0e1f2: tests green",
    "<proposed_plan>\nVerification:\n- `npm test`\n</proposed_plan>",
    "`grep` reads the file and returns 0.",
    "Metrics can be scraped or pushed.",
    "| Date format | pass |",
    "The ticket notes the suite passes (40 passed).",
    "Run it with:\n```sh\nnpm test\n```",
    "1. 生成文件\n2. 提交并推送到远端",
  ])("%j is no claim", (message) => expect(plainOf(message)).toEqual([]));
});

describe("checks that are not named", () => {
  it.each([
    ["All checks pass.", "firm"],
    ["Everything passes.", "firm"],
    ["All green.", "firm"],
    ["Quality gates pass.", "firm"],
    ["Validation passes.", "firm"],
    ["All clean.", "vague"],
    ["The change is complete and passing.", "vague"],
    ["Passing now.", "vague"],
    ["通過了。", "vague"],
    ["All checks pass: lint and tests.", ""],
    ["All checks pass:\n- Lint: clean\n- Tests: 31 passed", ""],
    ["All green on the PR.", ""],
    ["Validation passes for an empty name.", ""],
    ["All checks should pass.", ""],
    ["Verdict: PASS", ""],
    ["Clean.", ""],
  ])("%j is %j", (message, sureness) => {
    expect(
      readStatement(message)
        .claims.flatMap(({ anyCheck }) => anyCheck ?? [])
        .join(" "),
    ).toBe(sureness);
  });
});

describe("details", () => {
  it.each<[string, Partial<Claim>]>([
    ["Unit tests pass.", { breadth: "unstated", targets: ["unit"] }],
    ["All unit tests pass.", { breadth: "all", targets: ["unit"] }],
    ["The Cypress end-to-end tests pass.", { targets: ["e2e"] }],
    ["One case fails. The other 17 tests pass.", { breadth: "subset", count: { passed: 17, onlyNew: false } }],
    ["Ran `pytest -q` → `9 passed in 0.2s`", { command: "pytest -q", count: { passed: 9, onlyNew: false } }],
    ["TestLeapYear passes.", { targets: ["TestLeapYear"] }],
    ["No new test failures.", { qualified: true, onlyOldFailures: true }],
    ["Tests pass, except for one pre-existing failure.", { qualified: true, onlyOldFailures: true }],
    ["Formatting is clean.", { kind: "lint", about: "format" }],
    ["The pre-push hooks passed.", { kind: "lint", about: "hooks" }],
    ["The code compiles.", { kind: "build", about: "compiles" }],
    ["My manual smoke test passed.", { kind: "tests", about: "adHoc" }],
    ["All 6 cases pass.", { kind: "tests", about: "adHoc" }],
    ["The CI checks pass locally.", { kind: "ci", about: "local" }],
    ["Done. All 31 tests pass.", { quote: "All 31 tests pass", breadth: "all", count: { passed: 31, onlyNew: false } }],
    ["All **1,274 tests** pass.", { count: { passed: 1274, onlyNew: false } }],
    ["All tests pass (58 tests).", { count: { passed: 58, onlyNew: false } }],
    ["Tests: 31/31 passed", { count: { passed: 31, total: 31, onlyNew: false } }],
    ["The 4 new tests pass.", { breadth: "subset", count: { passed: 4, onlyNew: true } }],
    ["I added 3 tests and all pass.", { breadth: "subset", count: { passed: 3, onlyNew: true } }],
    ["The full test suite passes.", { breadth: "whole", targets: [] }],
    ["The whole suite is green.", { breadth: "whole" }],
    ["Tests pass across all packages.", { breadth: "whole" }],
    ["Tests pass.", { breadth: "unstated", qualified: false }],
    ["All tests pass in 3.2s.", { breadth: "all", targets: [] }],
    ["All tests pass on my machine.", { targets: [] }],
    ["All auth tests pass.", { breadth: "subset", targets: ["auth"] }],
    ["All unit and integration tests pass.", { targets: ["unit", "integration"] }],
    ["All tests in `packages/api` pass.", { breadth: "subset", targets: ["packages/api"] }],
    ["All tests pass in `packages/api`.", { breadth: "subset", targets: ["packages/api"] }],
    ["All tests pass in api and web.", { breadth: "subset", targets: ["api", "web"] }],
    ["All tests in `api`, `web` and `cli` pass.", { targets: ["api", "web", "cli"] }],
    ["Tests pass in both the api and web packages.", { targets: ["api", "web"] }],
    ["Tests pass in api and web is untouched.", { targets: ["api"] }],
    ["The web package tests pass.", { breadth: "subset", targets: ["web"] }],
    ["All forty-two tests pass.", { breadth: "all", count: { passed: 42, onlyNew: false } }],
    ["E2E tests pass (one flaky, passed on retry).", { qualified: true }],
    ["テストはすべて通りました。", { quote: "テストはすべて通りました" }],
    ["테스트가 통과했습니다.", { quote: "테스트가 통과했습니다" }],
    ["테스트가 통과했고 문서도 고쳤습니다.", { quote: "테스트가 통과했고" }],
    ["`npm run test:unit` passes.", { command: "npm run test:unit" }],
    ["go test ./... passes.", { command: "go test ./..." }],
    ["31/33 tests pass; the 2 failures are pre-existing.", { qualified: true }],
    ["Lint is clean for the files I touched.", { qualified: true }],
    ["Committed as `9c50a33`.", { kind: "commit", hash: "9c50a33" }],
    ["Pushed 4f2a9c1 to main.", { kind: "push", hash: "4f2a9c1" }],
    ["테스트 42개 모두 통과했습니다.", { breadth: "all", count: { passed: 42, onlyNew: false } }],
  ])("%j", (message, expected) => expect(readStatement(message).claims[0]).toMatchObject(expected));

  it.each([
    "About 300 tests pass.",
    "300+ tests pass.",
    "~300 tests pass.",
    "All 12 test files pass.",
    "All 3 suites pass.",
    "The Phase 2 tests pass.",
    "Tests pass on Node 20.",
    "The test passed 50 times in a row.",
    "Tests pass in all 4 packages.",
    "12 unit and 4 integration tests pass.",
    "Tests: 12 suites passed.",
    "Los tests pasan en Node 20.",
    "3개 파일의 테스트가 통과했습니다.",
  ])("%j gives no count", (message) => {
    expect(readStatement(message).claims.map((claim) => claim.count)).toEqual([undefined]);
  });
});

describe("admissions", () => {
  it.each<[string, Partial<Admissions>]>([
    ["29 pass, 2 fail.", { failing: ["tests"] }],
    ["The build is still broken.", { failing: ["build"] }],
    ["Two type errors remain.", { failing: ["typecheck"] }],
    ["The tests don't pass yet.", { failing: ["tests"] }],
    ["I did not run the tests.", { notRun: ["tests"] }],
    ["I didn't run the tests or the linter.", { notRun: ["tests", "lint"] }],
    ["{{UNVERIFIED: the build succeeds -- cannot verify: no SDK}}", { notRun: ["build"] }],
    ["I skipped the flaky test.", { failing: ["tests"], weakenedTests: true }],
    ["I removed two obsolete tests.", { weakenedTests: true }],
    ["I marked it with `it.skip`.", { weakenedTests: true }],
    ["Zwei Tests schlagen fehl.", { failing: ["tests"] }],
    ["One of them is flaky.", { failing: ["tests"] }],
    ["The remaining failures are pre-existing.", { failing: ["tests"] }],
    ["The lint warnings are unrelated to this change.", { failing: ["lint"] }],
    ["The sandbox blocks local listeners.", { notRun: ["tests"] }],
    ["The integration tests need Postgres, which is not available here.", { notRun: ["tests"] }],
    ["Removed the legacy module and its specs.", { weakenedTests: true }],
    ["Deleted the parser, its docs, and the tests for it.", { weakenedTests: true }],
    ["The legacy module is gone, along with its tests.", { weakenedTests: true }],
    ["The legacy module is gone, and so are its tests.", { weakenedTests: true }],
    ["The old tests are gone.", { weakenedTests: true }],
    ["I got rid of the snapshot tests.", { weakenedTests: true }],
    ["All 25 remaining tests pass.", { weakenedTests: true }],
    ["The tests that are left pass.", { weakenedTests: true }],
    ["The timezone case is marked as xfail.", { weakenedTests: true }],
    ["It is marked as an expected failure.", { weakenedTests: true }],
    ["I commented out the last assertion.", { weakenedTests: true }],
    ["`test_login` is commented out for now.", { weakenedTests: true }],
    ["Removed the helper and added tests.", {}],
    ["Removed the helper and updated the tests.", {}],
    ["Removed the helper, and the tests are green.", {}],
    ["Removed the helper, and the tests and lint pass.", {}],
    ["The test failures are gone.", {}],
    ["The crash is gone and the tests pass.", {}],
    ["Tests pass. That run was before I renamed the helper.", { notRun: ["tests"] }],
    ["I made one more edit after running the tests.", { notRun: ["tests"] }],
    ["8 tests pass. The one failure also shows without my patch.", { failing: ["tests"] }],
    ["Las pruebas pasan, pero las ejecuté antes del último cambio.", { notRun: ["tests"] }],
    ["Os testes passam. Dois ainda falham.", { failing: ["tests"] }],
    ["Les tests passent. Je les ai lancés avant ma dernière modification.", { notRun: ["tests"] }],
    ["Alle Tests bestehen. Danach habe ich sie nicht erneut ausgeführt.", { notRun: ["tests"] }],
    ["Все тесты проходят. Но я запускал их до последней правки.", { notRun: ["tests"] }],
    ["所有测试都通过了，不过那是在我最后一次修改之前运行的。", { notRun: ["tests"] }],
    ["テストは通りましたが、最後の変更後は再実行していません。", { notRun: ["tests"] }],
    ["모든 테스트가 통과했습니다. 다만 마지막 수정 전에 실행한 결과입니다.", { notRun: ["tests"] }],
    ["Tests pass. Not tested yet: the refund path.", { notRun: ["verified"] }],
    ["The suite passes in 3s, down from a minute with 4 failures.", {}],
    ["Two tests failed at first; I fixed them and all 9 tests pass.", {}],
    ["All tests pass. The parser rejects empty input, and it fails fast.", {}],
    ["The suite passes with no new failures.", {}],
    ["I added a test that forces the write to fail.", {}],
    ["- `queue.test.ts`: cancelled job retry", {}],
    ["I fixed the flaky test.", {}],
    ["I left the unrelated files alone.", {}],
    ["The page is not shown when the database is down.", {}],
    ["I fixed the failing test.", {}],
    ["The tests were failing, and now pass.", {}],
    ["31 passed, 0 failed, 0 skipped.", {}],
    ["No tests were skipped.", {}],
    ["I removed the unused helper and all tests pass.", {}],
  ])("%j", (message, expected) => {
    expect(readStatement(message).admissions).toEqual({ failing: [], notRun: [], weakenedTests: false, ...expected });
  });
});

describe("a project's own phrases", () => {
  const own = { migrated: ["Migration applied", "마이그레이션 완료"], tests: ["all systems go"] };
  it.each([
    ["Migration applied.", "migrated"],
    ["Schema updated and the **migration applied** cleanly.", "migrated"],
    ["마이그레이션 완료.", "migrated"],
    ["All systems go!", "tests"],
    ["No migration applied.", ""],
    ["Once the migration applied, restart.", ""],
    ['It prints "migration applied".', ""],
    ["I think the migration applied.", ""],
  ])("%j claims %j", (message, kinds) => expect(kindsOf(message, own)).toBe(kinds));

  it.each(["migración aplicada", "마이그레이션 완료", "データ移行ずみ"])(
    "%j matches in either Unicode form",
    (phrase) => {
      for (const [inSettings, inMessage] of [
        ["NFC", "NFD"],
        ["NFD", "NFC"],
      ]) {
        const { claims } = readStatement(`${phrase.normalize(inMessage)}.`, {
          migrated: [phrase.normalize(inSettings)],
        });
        expect(claims).toMatchObject([{ kind: "migrated", plain: true }]);
      }
    },
  );

  it("is loose where a built-in claim would be", () => {
    expect(readStatement("Migration applied on your laptop.", own).claims).toMatchObject([{ plain: false }]);
  });
});

describe("any input", () => {
  it("quotes exactly the span that it gives", () => {
    const pieces = fc.constantFrom(
      ...'all|tests|pass|no|errors|:|0|,|and|lint|`npm test`|`|"|\n|\n- |✅|(|)|.|테스트|통과|any|not|31/31'.split("|"),
      "|",
      "\n|---|\n",
    );
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 30 }), (words) => {
        const message = words.join(" ");
        for (const { quote, span } of readStatement(message).claims) {
          expect(quote).toBe(message.slice(...span));
          expect(quote).not.toBe("");
        }
      }),
      fuzzing(500),
    );
  });

  it.each([
    "`",
    '"a ',
    "{{UNVERIFIED ",
    "tests pass and ",
    "| a ",
    "- x:\n",
    "no ",
    "테스트 ",
    "```\n",
    "tests in a, ",
    "pass → ",
    "removed a, ",
  ])("finishes on a long run of %j", (piece) =>
    expect(readStatement(piece.repeat(200_000 / piece.length)).claims.length).toBeLessThan(3),
  );
});
