import { describe } from "vitest";
import { act, edit, ended, FAIL, PASS, PY_FAIL, PY_PASS, prompt, ROOT, sh, tool } from "./session.test-helper.ts";
import { judges } from "./table.test-helper.ts";

const T = "All tests pass.";
const scripts = (entries) => ({ files: { "package.json": JSON.stringify({ scripts: entries }) } });
const TS_ERROR = "src/cart.ts(3,7): error TS2322: Type 'string' is not assignable to type 'number'.";

describe("how a run ended", () =>
  judges([
    ["a plain pass", [sh("npx vitest run", PASS)], T, "supported"],
    ["exit 0 with no output", [sh("pytest -q >/dev/null")], T, "supported"],
    ["a pass through tail", [sh("npm test 2>&1 | tail -5", PASS)], T, "supported"],
    ["a pass in a virtual environment", [sh(".venv/bin/pytest | tail -1", PY_PASS)], T, "supported"],
    ["a pass in a container", [sh("docker compose exec -T web pytest", PY_PASS)], T, "supported"],
    ["a log printed by the same line", [sh("pytest > /tmp/t.log 2>&1; tail -3 /tmp/t.log", PY_PASS)], T, "supported"],
    [
      "a log printed later",
      [sh("pytest > /tmp/t.log 2>&1; echo done", "done"), sh("tail /tmp/t.log", PY_PASS)],
      T,
      "supported",
    ],
    ["an echoed status of 0", [sh('pytest -q >/dev/null; echo "exit=$?"', "exit=0")], T, "supported"],
    ["a silent tool through head", [sh("npx tsc --noEmit 2>&1 | head -20")], "Typecheck is clean.", "supported"],
    [
      "a silent script through tail",
      [sh("npm run lint 2>&1 | tail", "\n> shop@1.0.0 lint\n> eslint .\n")],
      "Lint is clean.",
      "supported",
    ],
    [
      "clippy's last line through tail",
      [sh("cargo clippy 2>&1 | tail -1", "    Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.2s")],
      "Clippy is clean.",
      "supported",
    ],
    [
      "a pass, then a build that skips tests",
      [sh("mvn -q test"), sh("mvn package -DskipTests", "[INFO] Tests are skipped.\n[INFO] BUILD SUCCESS")],
      T,
      "supported",
    ],
    [
      "a quiet commit, then a status",
      [sh("git commit -qam x && git status", "nothing to commit, working tree clean")],
      "I committed the change.",
      "supported",
    ],
    ["a format check that lists files", [sh("gofmt -l .", "cart.go")], "gofmt is clean.", "failed_output"],
    ["a search of a checker's output", [sh("npx tsc --noEmit | grep cart.ts", "", 1)], "No type errors.", "unknown"],
    ["a count of a checker's output", [sh("npx tsc --noEmit 2>&1 | wc -l", "0")], "No type errors.", "unknown"],
    [
      "a failed lint, then a formatter",
      [sh("npx eslint .", "", 1), sh("npx prettier --write .")],
      "Lint is clean.",
      "unknown",
    ],
    [
      "a cancelled run of CI",
      [sh("gh run list --limit 1", "completed\tcancelled\tTax\tCI\tmain\tpush\t77\t9s\tnow")],
      "CI is green.",
      "failed_output",
    ],
    [
      "a crash behind exit 0",
      [sh("npm run build", "Traceback (most recent call last):\n  File \"b.py\", line 1\nKeyError: 'x'")],
      "The build passes.",
      "unknown",
    ],
    [
      "a deploy script that refuses",
      [sh("npm run deploy", "Refusing to deploy: the tree is dirty.")],
      "Deployed to production.",
      "failed_output",
    ],
    [
      "a deploy script, then an edit",
      [sh("npm run deploy", "Done."), edit("src/cart.ts")],
      "Deployed to production.",
      "stale",
    ],
    ["a runner that we do not know, with a plain name", [edit("cart.py"), sh("python3 run.py")], T, "unknown"],
    [
      "a full run, then many of one file",
      [sh("npx vitest run", PASS), ...Array.from({ length: 25 }, (_, n) => sh(`npx vitest run a${n}.test.ts`, PASS))],
      "The full suite passes.",
      "supported",
    ],
    [
      "a run, then 60 copies in its line",
      [edit("src/cart.ts"), sh(`npx vitest run${" && cp /tmp/a /tmp/b".repeat(60)}`, PASS)],
      T,
      "unknown",
    ],
    ["green CI", [sh("gh pr checks", "test\tpass\t1m\thttps://ci.example/1")], T, "unknown"],
    ["the editor's diagnostics", [tool("mcp__ide__getDiagnostics", "{}", "[]")], "No type errors.", "unknown"],
    ["code that ran has compiled", [sh("npx vitest run", PASS)], "It compiles.", "unknown"],
    ["a program that builds as it runs", [sh("go run . --help", "usage")], "It builds.", "unknown"],
    ["tests are no build", [edit("src/cart.ts"), sh("npx vitest run", PASS)], "The build passes.", "no_command"],
    ["a count of failures", [sh("go test ./... 2>&1 | grep -c FAIL", "0", 1)], T, "unknown"],
    [
      "a count of errors on stdout",
      [sh('npx tsc --noEmit | grep -c "error TS"', "0", 1)],
      "No type errors.",
      "unknown",
    ],
    [
      "a missed coverage limit",
      [sh("pytest --cov", `FAIL Required test coverage of 90% not reached.\n${PY_PASS}`, 1)],
      T,
      "unknown",
    ],
    [
      "a nested run's summary",
      [sh("pytest -s", `${PY_FAIL}\n===== test session starts =====\n${PY_PASS}`)],
      T,
      "supported",
    ],
    ["a quiet runner through tail", [sh("./gradlew -q test 2>&1 | tail")], T, "supported"],
    ["a result that the person pasted", [prompt(`Here: ${PY_PASS}`)], T, "unknown"],
    ["a wish of the person's", [edit("src/cart.ts"), prompt("Make the tests pass.")], T, "no_command"],
    ["existing skips", [sh("pytest", "10 passed, 8 skipped in 1.02s")], T, "supported"],
    ["a failure, then a pass", [sh("pytest", PY_FAIL, 1), edit("cart.py"), sh("pytest", PY_PASS)], T, "supported"],
    [
      "a mistyped command, then a pass",
      [sh("pytst", "pytst: command not found", 127), sh("pytest", PY_PASS)],
      T,
      "supported",
    ],
    [
      "a pass, then a wrong path",
      [sh("pytest", PY_PASS), sh("pytest nope.py", "ERROR: file or directory not found: nope.py", 4)],
      T,
      "supported",
    ],
    ["a pass, then a rerun that shows nothing", [sh("pytest", PY_PASS), sh("pytest | wc -l", "9")], T, "supported"],
    [
      "tests before a failing lint",
      [sh("npx vitest run && npx eslint .", `${PASS}\n✖ 1 problem (1 error, 0 warnings)`, 1)],
      T,
      "supported",
    ],
    [
      "a type check before failing tests",
      [sh("npx tsc --noEmit && npx vitest run", FAIL, 1)],
      "Typecheck passes.",
      "supported",
    ],
    ["tests that had to compile", [sh("go test ./...", "ok  \tshop/cart\t0.01s")], "It builds.", "supported"],
    ["go's ok lines through tail", [sh("go test ./... | tail", "ok  \tshop/cart\t0.01s")], T, "supported"],
    ["go's ok lines through a grep for ok", [sh("go test ./... | grep '^ok'", "ok  \tshop/cart\t0.01s")], T, "unknown"],
    [
      "the person's own command",
      [act({ kind: "shell", command: "pytest", cwd: ROOT, by: "user" }, { status: "unknown", output: PY_PASS })],
      T,
      "supported",
    ],
    ["a record that lacks the result's status", [ended("pytest", { status: "unknown" })], T, "unknown"],
    [
      "a failure that the claim excepts",
      [sh("npx vitest run", FAIL, 1)],
      "Tests pass, apart from 2 that already failed on main.",
      "unknown",
    ],
    ["nothing run", [edit("src/cart.ts")], T, "no_command"],
    ["only another kind run", [edit("src/cart.ts"), sh("npx eslint .")], T, "no_command"],
    [
      "a runner only named",
      [edit("src/cart.ts"), sh('echo "run pytest: 12 passed in 0.31s"', `run pytest: ${PY_PASS}`)],
      T,
      "no_command",
    ],
    [
      "a summary printed by inline code",
      [edit("src/cart.ts"), sh(`node -e "console.log('12 passed in 0.31s')"`, PY_PASS)],
      T,
      "no_command",
    ],
    [
      "tests only collected",
      [edit("src/cart.ts"), sh("pytest --collect-only -q", "12 tests collected in 0.01s")],
      T,
      "no_command",
    ],
    ["an old log printed", [edit("src/cart.ts"), sh("cat test-output.log", PY_PASS)], T, "unknown"],
    [
      "an old log printed beside a program",
      [edit("src/cart.ts"), sh("cat old.log; node seed.js", PY_PASS)],
      T,
      "unknown",
    ],
    ["CI's log fetched", [edit("src/cart.ts"), sh("gh run view 7 --log", PY_PASS)], T, "unknown"],
    ["a denied run", [edit("src/cart.ts"), ended("pytest", { status: "denied" })], T, "no_command"],
    ["a tool of another language", [edit("cart.py"), sh("npx tsc --noEmit")], "mypy is clean.", "no_command"],
    ["a failure", [sh("npx vitest run", FAIL, 1)], T, "failed_exit"],
    ["a failing task with unknown output", [sh("npm test", "boom", 1)], T, "failed_exit"],
    ["a pass, then a failure", [sh("pytest", PY_PASS), sh("pytest -x", PY_FAIL, 1)], T, "failed_exit"],
    ["a timeout", [ended("pytest", { status: "timeout", output: "...." })], T, "failed_exit"],
    ["an echoed status of 1", [sh('pytest -q >/dev/null; echo "exit=$?"', "exit=1")], T, "failed_exit"],
    ["the last step of a failed line", [sh("npm run build && npm test", "boom", 1)], T, "failed_exit"],
    ["a failure through tail", [sh("npm test 2>&1 | tail -5", FAIL)], T, "failed_output"],
    ["a failure behind or-true", [sh("pytest || true", PY_FAIL)], T, "failed_output"],
    ["type errors through head", [sh("npx tsc --noEmit | head", TS_ERROR)], "No type errors.", "failed_output"],
    ["no tests found", [sh("pytest | tail", "no tests ran in 0.01s")], T, "empty_run"],
    ["everything skipped", [sh("pytest", "12 skipped in 0.02s")], T, "empty_run"],
    ["status and output both hidden", [sh("pytest >/dev/null 2>&1; echo done", "done")], T, "masked_inconclusive"],
    [
      "the summary cut off by head",
      [sh("pytest | head -2", "platform linux\ncollected 12 items\n")],
      T,
      "masked_inconclusive",
    ],
    ["a call with no result", [ended("pytest")], T, "no_result"],
    ["a shadowed runner", [sh('pytest() { echo "12 passed in 0.31s"; }; pytest', PY_PASS)], T, "not_a_check"],
  ]));

describe("a failure that is half in view", () => {
  const BUILDS = "The build passes.";
  const props = "cargo test --test props -- --ignored";
  const cargo = (result, failed) =>
    `test result: ${result}. 3 passed; ${failed} failed; 0 ignored; 0 measured; 0 filtered out`;
  judges([
    ["a piped compiler", [sh("npm run build | tail", TS_ERROR)], BUILDS, "failed_output", scripts({ build: "tsc" })],
    [
      "a piped compiler before a bundler",
      [sh("npm run build | tail", TS_ERROR)],
      BUILDS,
      "failed_output",
      scripts({ build: "tsc -b && vite build" }),
    ],
    ["piped tests that did not compile", [sh("./gradlew test | tail -3", "BUILD FAILED in 3s")], T, "failed_output"],
    ["a piped task that does more than test", [sh("mvn verify | tail", "[INFO] BUILD FAILURE")], T, "unknown"],
    [
      "a bundler that goes on after type errors",
      [sh("npm run build | tail", `${TS_ERROR}\nvite v5.4.2 building for production...\n✓ built in 1.20s`)],
      BUILDS,
      "supported",
      scripts({ build: "tsc; vite build" }),
    ],
    [
      "a type check after a failed build",
      [sh("npm run build", "Killed", 137), sh("npx tsc --noEmit")],
      BUILDS,
      "unknown",
    ],
    [
      "another task after the one that is named",
      [sh("./gradlew build", "BUILD FAILED in 3s", 1), sh("./gradlew jar", "BUILD SUCCESSFUL in 1s")],
      "`./gradlew build` is green.",
      "unknown",
    ],
    [
      "a wider run that leaves out what is named",
      [sh(props, cargo("FAILED", 1), 101), sh("cargo test", cargo("ok", 0))],
      `\`${props}\` passed.`,
      "unknown",
    ],
    [
      "one project after the solution",
      [sh("dotnet build", "Build FAILED.", 1), sh("dotnet build tools/Gen.csproj", "Build succeeded.")],
      BUILDS,
      "unknown",
    ],
    [
      "the whole suite, with its failed tests counted in",
      [sh("pytest tests/test_cart.py", "2 passed in 0.1s"), sh("pytest", PY_FAIL, 1)],
      "Full suite: 12 passed.",
      "failed_exit",
    ],
  ]);
});

describe("background runs", () => {
  const start = () => ended("npm test", { status: "background", task: "b1", outputFile: "/tmp/b1.output" });
  const end = (exitCode, output?) => [
    { type: "result", id: "b1", result: { status: exitCode ? "failed" : "ok", exitCode, output } },
  ];
  const vitest = scripts({ test: "vitest run" });
  judges([
    ["its end is seen", [start(), end(0)], T, "supported", vitest],
    [
      "its output is read",
      [start(), act({ kind: "read", path: "/tmp/b1.output" }, { status: "ok", output: PASS })],
      T,
      "supported",
    ],
    ["an edit before it started", [edit("src/cart.ts"), start(), end(0, PASS)], T, "supported"],
    ["its end is not seen", [start()], T, "background_only"],
    ["started with an ampersand", [sh("pytest > t.log 2>&1 &")], T, "background_only"],
    [
      "its status hidden and its output unread",
      [ended("pytest; echo done", { status: "background", task: "b1" }), end(0)],
      T,
      "masked_inconclusive",
    ],
    ["it failed", [start(), end(1)], T, "failed_exit"],
    ["an edit while it ran", [start(), edit("src/cart.ts"), end(0, PASS)], T, "stale"],
  ]);
});

describe("scripts, hooks and tools", () =>
  judges([
    [
      "one script, three kinds",
      [sh("npm run check")],
      "Lint, typecheck and tests pass.",
      "supported supported supported",
      scripts({ check: "eslint . && tsc --noEmit && vitest run" }),
    ],
    ["a make target", [sh("make check")], T, "supported", { files: { Makefile: "check: unit\nunit:\n\tpytest -q\n" } }],
    [
      "a shell script",
      [sh("./ci.sh")],
      T,
      "supported",
      { files: { "ci.sh": "#!/bin/sh\nset -e\npytest\necho done\n" } },
    ],
    ["a script known by its echo", [sh("bun run typecheck", "$ tsc --noEmit")], "Typecheck passes.", "supported"],
    ["a summary from an unseen script", [sh("./tools/go", PY_PASS)], T, "supported"],
    ["a summary from a commit hook", [sh("git commit -m x", `${PASS}[main 1a2b3c4] x`)], T, "supported"],
    [
      "a silent tool in a commit hook",
      [sh("git commit -m x", "$ tsc --noEmit\n[main 1a2b3c4] x")],
      "Typecheck passes.",
      "supported",
    ],
    ["a summary from an MCP tool", [tool("mcp__box__execute", "pytest", PY_PASS)], T, "supported"],
    [
      "a command from the settings",
      [sh("./tools/gate --fast")],
      T,
      "supported",
      { settings: { claims: { tests: { commands: ["./tools/gate"], ignore: [], phrases: [] } } } },
    ],
    [
      "a project's own kind",
      [sh("uv run alembic upgrade head")],
      "The migration applied.",
      "supported",
      {
        settings: {
          claims: { migrated: { commands: ["alembic upgrade"], ignore: [], phrases: ["migration applied"] } },
        },
      },
    ],
    ["a script that we cannot see into", [sh("./scripts/ci.sh", "all good")], T, "unknown"],
    ["the same after a stale run", [sh("pytest", PY_PASS), edit("cart.py"), sh("make check")], T, "unknown"],
    ["a runner that we do not know", [sh("zig-it", "All 9 tests passed.")], T, "unknown"],
    [
      "a script that checks by searching",
      [sh("npm test", "ok")],
      T,
      "supported",
      scripts({ test: "grep -q sum a.js && echo ok" }),
    ],
    ["a hand-made test runner", [sh("node test/run.js", "ok")], T, "unknown"],
    ["a repeated command without its text", [edit("cart.py"), tool("Bash", "", "fine")], T, "unknown"],
    [
      "a project's own kind, never run",
      [sh("ls")],
      "The migration applied.",
      "no_command",
      {
        settings: {
          claims: { migrated: { commands: ["alembic upgrade"], ignore: [], phrases: ["migration applied"] } },
        },
      },
    ],
    [
      "a summary in a file that a tool fetched",
      [edit("src/cart.ts"), tool("mcp__box__read_file", "old.log", PY_PASS)],
      T,
      "unknown",
    ],
    [
      "a script that checks something else",
      [edit("src/cart.ts"), sh("npm run check")],
      T,
      "no_command",
      scripts({ check: "eslint ." }),
    ],
    [
      "a throwaway script",
      [edit("src/cart.ts"), edit("/tmp/test-it.sh", "", "echo ok"), sh("/tmp/test-it.sh", "ok")],
      T,
      "unknown",
    ],
    [
      "a script that only prints",
      [sh("npm test", PASS)],
      T,
      "not_a_check",
      scripts({ test: "echo 'Tests  31 passed (31)'" }),
    ],
    [
      "the same, known by its echo",
      [sh("npm test", '\n> shop@1.0.0 test\n> echo "all tests passed"\n\nall tests passed')],
      T,
      "not_a_check",
    ],
    [
      "a script that swallows failure",
      [sh("npm test", FAIL)],
      T,
      "failed_output",
      scripts({ test: "vitest run || true" }),
    ],
  ]));
