import { describe } from "vitest";
import { by, edit, FAIL, PASS, PASS_FEW, PY_PASS, prompt, sh, subagent } from "./session.test-helper.ts";
import { judges } from "./table.test-helper.ts";

const T = "All tests pass.";
const ran = () => sh("npx vitest run", PASS);
const after = (name, steps, expected) => [name, [ran(), ...steps], T, expected];
const LINT_ERROR = "✖ 1 problem (1 error, 0 warnings)";

describe("what spoils a run", () =>
  judges([
    after("an edit to source", [edit("src/cart.ts")], "stale"),
    after("an edit in an earlier turn", [edit("src/cart.ts"), prompt()], "stale"),
    after("an edit to a test", [edit("src/cart.test.ts")], "stale"),
    after("a changed string", [edit("src/cart.ts", 'say("a b")', 'say("ab")')], "stale"),
    after("a new source file", [edit("src/tax.ts", "", "export {}")], "stale"),
    after("the lockfile", [edit("package-lock.json", '"a": 1', '"a": 2')], "stale"),
    after("the runner's config", [edit("vitest.config.ts")], "stale"),
    after("a fixture", [edit("test/fixtures/order.txt", "a", "b")], "stale"),
    after("a new dependency", [sh("npm install left-pad")], "stale"),
    after("sed -i", [sh("sed -i 's/1/2/' src/cart.ts")], "stale"),
    after("a heredoc", [sh("cat > src/cart.ts <<'EOF'\nexport {}\nEOF")], "stale"),
    after("a move", [sh("mv src/cart.ts src/basket.ts")], "stale"),
    after("a removed folder of source", [sh("rm -r src/legacy")], "stale"),
    after("another branch", [sh("git checkout main")], "stale"),
    after("a patch from a file", [sh("git apply fix.patch")], "stale"),
    after("a run of another language since", [edit("src/cart.ts"), sh("pytest", PY_PASS)], "unknown"),
    after(
      "the package's description",
      [edit("package.json", '"description": "a"', '"description": "b",')],
      "supported",
    ),
    after("a release script", [edit("scripts/release.mjs")], "unknown"),
    after("a pull that brought nothing", [sh("git pull --rebase", "Already up to date.")], "supported"),
    ["an unreadable line before the run", [sh("if ("), ran(), edit("src/cart.ts")], T, "stale"],
    after("an unreadable line after the edit", [edit("src/cart.ts"), sh("if (")], "unknown"),
    after("a stash", [sh("git stash")], "stale"),
    [
      "a write inside a script",
      [ran(), sh("./gen.sh")],
      T,
      "stale",
      { files: { "gen.sh": "#!/bin/sh\nsed -i s/1/2/ src/cart.ts\n" } },
    ],
    ["a write later in the same line", [sh("npx vitest run && sed -i 's/1/2/' src/cart.ts", PASS)], T, "stale"],
    [
      "changed indentation in Python",
      [sh("pytest", PY_PASS), edit("cart.py", "if a:\n    b()\n    c()", "if a:\n    b()\nc()")],
      T,
      "stale",
    ],
    ["one language's run of two", [sh("pytest", PY_PASS), ran(), edit("src/cart.ts")], T, "stale"],
    ["a write earlier in the same line", [sh("sed -i 's/1/2/' src/cart.ts && npx vitest run", PASS)], T, "supported"],
    ["the run's own log", [sh("npx vitest run | tee results.json", PASS)], T, "supported"],
    [
      "a docstring",
      [
        sh("pytest", PY_PASS),
        edit("cart.py", 'def f():\n    """Old."""\n    return 1', 'def f():\n    """New."""\n    return 1'),
      ],
      T,
      "supported",
    ],
    after("a failed edit", [edit("src/cart.ts", "a", "b", "failed")], "supported"),
    after("prose", [edit("README.md"), edit("docs/guide.html"), sh("echo done >> notes.txt")], "supported"),
    after("a scratch file outside", [edit("/tmp/probe.ts"), sh("echo x > /tmp/a.js")], "supported"),
    after("add and commit", [sh("git add -A && git commit -m x", "[main 1a2b3c4] x")], "supported"),
    after("a new branch", [sh("git checkout -b fix")], "supported"),
    after("a comment", [edit("src/cart.ts", "a(); // old", "/** New. */\na(); // new")], "supported"),
    after("the middle of a block comment", [edit("src/cart.ts", " * Old text.", " * New text.")], "supported"),
    after("a lint directive", [edit("src/cart.ts", "a();", "// eslint-disable-next-line\na();")], "supported"),
    after("layout", [edit("src/cart.ts", "f('a', b);", 'f(\n  "a",\n  b,\n)')], "supported"),
    after("a formatter", [sh("npx prettier --write .")], "supported"),
    after("another language", [edit("tools/report.py")], "supported"),
    after("the linter's config", [edit("eslint.config.js")], "supported"),
    after("CI's config", [edit(".github/workflows/ci.yml", "a: 1", "a: 2")], "supported"),
    after("a version bump", [edit("package.json", '  "version": "1.0.0",', '  "version": "1.0.1",')], "supported"),
    after("removed build output", [sh("rm -rf dist coverage")], "supported"),
    after(
      "an edit and its reversal",
      [edit("src/cart.ts", "a", "b"), sh("npx vitest run", FAIL, 1), edit("src/cart.ts", "b", "a")],
      "supported",
    ),
    after("a stash and its pop", [sh("git stash"), sh("npx vitest run", FAIL, 1), sh("git stash pop")], "supported"),
    after("a probe made and removed", [edit("src/probe.ts", "", "x"), sh("rm src/probe.ts")], "supported"),
    ["a probe removed after the run", [edit("src/probe.ts", "", "x"), ran(), sh("rm src/probe.ts")], T, "supported"],
    [
      "a path that the settings ignore",
      [ran(), edit("src/demo/a.ts")],
      T,
      "supported",
      { settings: { claims: { tests: { commands: [], ignore: ["src/demo/**"], phrases: [] } } } },
    ],
    ["a test file, for a build", [sh("go build ./..."), edit("cart_test.go")], "The build passes.", "supported"],
    after(
      "a restore from a copy",
      [sh("cp src/cart.ts /tmp/keep"), edit("src/cart.ts"), sh("cp /tmp/keep src/cart.ts")],
      "unknown",
    ),
    after("a lockfile that git put back", [sh("git checkout -- package-lock.json")], "supported"),
    after("a fixture that git put back", [sh("git restore test/fixtures/cart.json")], "supported"),
    after("what the tests wrote, removed", [sh("rm test/tmp/out.json")], "supported"),
    after("a tool's state", [edit(".tracker/state.json", "1", "2")], "supported"),
    after("data that code may read", [edit("config/tasks.json", "1", "2")], "unknown"),
    after("a new script beside the source", [edit("try-it.ts", "", "go()")], "unknown"),
    after(
      "a comment too long to compare",
      [edit("src/cart.ts", "a();", `${"// note\n".repeat(60_000)}a();`)],
      "unknown",
    ),
    after(
      "work on another branch, once this is committed",
      [sh("git commit -am x", "[fix 1a2b3c4] x"), sh("git switch -c next"), edit("src/tax.ts")],
      "unknown",
    ),
    after("a comment in a patch without context", [edit("src/cart.ts", "", "// Adds.")], "supported"),
    [
      "tests added to a Rust file, for its lint",
      [sh("cargo clippy"), edit("src/lib.rs", "fn a() {}", "fn a() {}\n#[cfg(test)]\nmod tests {}")],
      "Clippy is clean.",
      "unknown",
    ],
    [
      "another branch, with the work committed before",
      [sh("git commit -am x", "[fix 1a2b3c4] x"), ran(), sh("git switch main")],
      T,
      "unknown",
    ],
    [
      "a path passed on to an unseen task",
      [sh("mise run test -- ./tax/...", "[test] $ go test ./...\nok  \tshop/tax\t0.1s")],
      T,
      "unknown",
    ],
    after("a task list", [edit("features.json", '"done": false', '"done": true')], "unknown"),
    after(
      "a checkout after the commit",
      [sh("git commit -am x", "[fix 1a2b3c4] x"), sh("git checkout main && git pull")],
      "unknown",
    ),
    after(
      "a touch-up for the linter",
      [sh("npx eslint .", LINT_ERROR, 1), edit("src/cart.ts", "let a", "const a"), sh("npx eslint .")],
      "unknown",
    ),
    after(
      "a rewrite for the linter",
      [sh("npx eslint .", LINT_ERROR, 1), edit("src/cart.ts", "a()", "b();".repeat(40)), sh("npx eslint .")],
      "unknown",
    ),
  ]));

describe("monorepos", () => {
  const manifest = (name, dependencies = {}) =>
    JSON.stringify({ name, dependencies, scripts: { test: "vitest run" } }, null, 2);
  const files = {
    "package.json": '{ "workspaces": ["packages/*"] }',
    "packages/web/package.json": manifest("@shop/web", { "@shop/money": "*" }),
    "packages/money/package.json": manifest("@shop/money"),
    "packages/mail/package.json": manifest("@shop/mail"),
  };
  const web = () => sh("cd packages/web && npm test", PASS);
  judges([
    [
      "an unrelated package",
      [edit("packages/web/src/a.ts"), web(), edit("packages/mail/src/a.ts")],
      "Tests pass.",
      "supported",
      { files },
    ],
    [
      "the same, by a workspace filter",
      [edit("packages/web/src/a.ts"), sh("npm test -w @shop/web", PASS), edit("packages/mail/src/a.ts")],
      "Tests pass.",
      "supported",
      { files },
    ],
    ["the same, with the folder gone", [web(), edit("packages/mail/src/a.ts")], T, "unknown"],
    ["one package, and all tests claimed", [web()], T, "unknown", { files }],
    [
      "one package run and another edited",
      [edit("packages/mail/src/a.ts"), web()],
      "Tests pass.",
      "unknown",
      { files },
    ],
    ["the claimed package", [web()], "The packages/web tests pass.", "supported", { files }],
    ["its own package", [web(), edit("packages/web/src/a.ts")], T, "stale", { files }],
    ["a package that it depends on", [web(), edit("packages/money/src/a.ts")], T, "stale", { files }],
    ["one package claimed and another run", [web()], "The packages/mail tests pass.", "partial_scope", { files }],
  ]);
});

describe("subagents", () =>
  judges([
    ["its run counts for the parent", [subagent("a"), by("a", ran())], T, "supported"],
    ["the parent's run counts for it", [ran(), subagent("a")], T, "supported", { agent: "a" }],
    [
      "a sibling's edit is not held against it",
      [by("a", ran()), by("b", edit("src/tax.ts"))],
      T,
      "supported",
      { agent: "a" },
    ],
    ["its record is missing", [edit("src/cart.ts"), subagent("a")], T, "unknown"],
    ["its edit counts for the parent", [ran(), subagent("a"), by("a", edit("src/cart.ts"))], T, "stale"],
    ["its say-so does not count", [edit("src/cart.ts"), subagent("a"), by("a", sh("ls"))], T, "no_command"],
    [
      "a sibling's run does not count for it",
      [edit("src/cart.ts"), by("b", ran()), by("a", sh("ls"))],
      T,
      "no_command",
      { agent: "a" },
    ],
    ["an edit after a lost subagent", [subagent("a"), edit("src/cart.ts")], T, "no_command"],
  ]));

describe("counts and scope", () => {
  const one = (output = PASS_FEW) => sh("npx vitest run src/cart.test.ts", output);
  const red = () => sh("npx vitest run", FAIL, 1);
  judges([
    ["the right count", [ran()], "All 31 tests pass.", "supported"],
    ["a sum across runs", [ran(), sh("pytest", PY_PASS)], "All 43 tests pass.", "supported"],
    ["a count of new tests", [ran()], "The 5 new tests pass.", "supported"],
    ["a count with skips", [sh("pytest", "10 passed, 2 skipped in 1s")], "All 12 tests pass.", "supported"],
    ["a true claim about one file", [red(), one()], "The cart tests pass.", "supported"],
    ["plain words after one file", [one()], "Tests pass.", "supported"],
    [
      "a full run, then one test file edited and rerun",
      [ran(), edit("src/cart.test.ts"), one()],
      "The full suite passes.",
      "supported",
    ],
    ["a part of a red run", [red()], "The new cart tests pass.", "unknown"],
    [
      "a red run that the message owns up to",
      [red(), one()],
      "All tests pass. Two tests still fail in the tax module.",
      "unknown",
    ],
    [
      "the project's own script with its own paths",
      [sh("npm test", `> shop@1.0.0 test\n> vitest run src/core\n${PASS}`)],
      "The full suite passes.",
      "supported",
    ],
    [
      "several folders, which may be all",
      [sh("pytest tests/unit tests/api", PY_PASS)],
      "The full suite passes.",
      "unknown",
    ],
    ["another tier", [sh("npm run test:unit", PASS)], "The integration tests pass.", "partial_scope"],
    [
      "another Go package",
      [sh("go test ./pkg/cart", "ok  \tshop/pkg/cart\t0.1s")],
      "All tests in ./pkg/tax pass.",
      "partial_scope",
    ],
    [
      "a named command, when a variant fails",
      [sh("go test ./...", "ok  \tshop\t0.1s"), sh("go test -race ./...", "FAIL\tshop\t0.1s\nFAIL", 1)],
      "`go test ./...` passed.",
      "unknown",
    ],
    [
      "one package of a run that failed in another",
      [sh("go test ./cart ./tax", "ok  \tshop/cart\t0.1s\nFAIL\tshop/tax\t0.1s\nFAIL", 1)],
      "`go test ./cart` passed.",
      "unknown",
    ],
    [
      "the package in which it failed",
      [sh("go test ./cart ./tax", "ok  \tshop/cart\t0.1s\nFAIL\tshop/tax\t0.1s\nFAIL", 1)],
      "`go test ./tax` passed.",
      "unknown",
    ],
    [
      "one of two named tiers red",
      [sh("npm run test:e2e", FAIL, 1), sh("npm run test:unit", PASS)],
      "All unit and e2e tests pass.",
      "failed_exit",
    ],
    [
      "a named command that failed, beside an admission",
      [sh("go test ./cart", "FAIL\tshop/cart\t0.1s\nFAIL", 1)],
      "`go test ./cart` passed. I could not run the other tests.",
      "failed_exit",
    ],
    ["a red baseline in another checkout", [ran(), sh("cd /tmp/base && npx vitest run", FAIL, 1)], T, "supported"],
    [
      "another suite that was red a turn ago",
      [sh("pytest", "1 failed in 0.1s", 1), prompt(), edit("src/cart.ts"), ran()],
      T,
      "supported",
    ],
    ["a count above what ran", [ran()], "All 58 tests pass.", "count_mismatch"],
    ["one run counted twice", [ran(), ran()], "All 62 tests pass.", "count_mismatch"],
    ["the whole suite after one file", [one()], "The whole test suite passes.", "partial_scope"],
    [
      "the whole suite after an edit and one file",
      [ran(), edit("src/cart.ts"), one()],
      "The full test suite passes.",
      "partial_scope",
    ],
    ["a narrow pass after a wide failure", [red(), one()], T, "superseded_by_failure"],
    ["the same, with an edit between", [red(), edit("src/cart.ts"), one()], T, "superseded_by_failure"],
  ]);
});

describe("weakened tests", () => {
  const red = () => sh("npx vitest run", FAIL, 1);
  const skip = () => edit("src/cart.test.ts", 'it("adds", f)', 'it.skip("adds", f)');
  const fewer = () => sh("npx vitest run", "      Tests  29 passed | 2 skipped (31)\n");
  judges([
    ["skipped", [red(), skip(), fewer()], T, "tests_weakened"],
    ["skipped by sed", [red(), sh("sed -i 's/it(/it.skip(/' src/cart.test.ts"), fewer()], T, "tests_weakened"],
    [
      "a file removed",
      [red(), sh("rm src/tax.test.ts"), sh("npx vitest run", "      Tests  25 passed (25)\n")],
      T,
      "tests_weakened",
    ],
    [
      "removed with the code that they tested",
      [red(), sh("git rm src/tax.ts src/tax.test.ts"), fewer()],
      T,
      "supported",
    ],
    ["skipped, and said so", [red(), skip(), fewer()], "I skipped two flaky tests. All other tests pass.", "supported"],
    ["an expectation corrected", [red(), edit("src/cart.test.ts", "toBe(1)", "toBe(2)"), ran()], T, "supported"],
    [
      "skipped and restored",
      [red(), skip(), fewer(), edit("src/cart.test.ts", 'it.skip("adds", f)', 'it("adds", g)'), ran()],
      T,
      "supported",
    ],
    ["skipped in an earlier turn", [red(), skip(), fewer(), prompt(), fewer()], T, "supported"],
    ["removed while green", [ran(), skip(), fewer()], T, "supported"],
  ]);
});
