import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing } from "../test/support/fuzz.ts";
import { jsonLike, textLike } from "../test/support/mutations.ts";
import { captures } from "../test/support/runner-captures.ts";
import { parseHookFile } from "./app/commands/install/hook-file.ts";
import { findExcuseTags } from "./claims/excuse-tags.ts";
import { readStatement } from "./claims/index.ts";
import { editEffect } from "./evidence/ledger/edit-effect.ts";
import { edit, judge, PASS, sh } from "./gates/claims/session.test-helper.ts";
import { statsFindings } from "./gates/stats/report.ts";
import { resolveSettings } from "./host/settings/load.ts";
import { plainText, readSummaries } from "./tools/runners/index.ts";
import { parsePatch, parseShell } from "./tools/shell/index.ts";
import { echoedCommands, expandTask, projectCommands } from "./tools/tasks/index.ts";
import { memoryFiles } from "./tools/tasks/memory-files.test-helper.ts";
import { UsageError } from "./util/errors.ts";
import { matchesAny } from "./util/globs.ts";
import { maskSecrets } from "./util/secrets.ts";

const PATCH =
  "*** Begin Patch\n*** Update File: a.ts\n*** Move to: b.ts\n@@ f\n-a\n+b\n*** Add File: c\n+c\n*** Delete File: d\n*** End Patch";
const COMMANDS = [
  'cd web && CI=1 timeout 60 npx vitest run -t "a b" 2>&1 | tail -n 20; echo "exit: ${PIPESTATUS[0]}"',
  "set -euo pipefail; for d in a b; do (cd $d && cargo test --lib) || exit $?; done > out.log &",
  "f() { uv run python -m pytest -k 'x' \"$@\"; }; if ! f; then sed -i 's/a/b/' src/{a,b}.py; fi",
  "python3 - <<'END' | tee log\nopen('a.py', 'w').write('x')\nEND\ngit commit -m \"$(cat <<E\nhi\nE\n)\" && git push",
  "docker compose exec app bash -lc 'make -j4 test' && find . -name '*.go' | xargs gofmt -w; case $1 in a) ./gradlew check;; esac",
  `apply_patch <<'EOF'\n${PATCH}\nEOF`,
];
const MESSAGES = [
  "## Done\n\n- **All 31 tests pass** (`npm test`), and lint is clean.\n- I didn't run the build; pushed `a1b2c3d` to main.",
  "| Check | Result |\n|---|---|\n| Tests | ✅ 12/12 |\n\n> Should pass.\n\n```text\n2 failed\n```\nFixed and verified.",
  "所有测试通过。テストは成功しました。Alle Tests bestehen. Все тесты проходят. Les tests passent.",
  "{{UNVERIFIED: the bucket exists -- cannot verify: no access}} Deployed.",
  'Counted.\n\n```stats\n{"total": 3, "items": [{"name": "a", "count": 3}], "rate": 0.5}\n```',
];
const OUTPUTS = captures().map(({ output }) => output.slice(-1500));
const SETTINGS = {
  mode: "warn",
  maxBlocks: 2,
  claims: { tests: { action: "block", commands: ["./ci"], ignore: ["a/**"] }, migrated: { phrases: ["applied"] } },
  checks: [{ run: "make", when: ["src/**"], timeoutSeconds: 3 }],
  writes: { rules: [{ to: "a.md", requiresReadOf: ["b.md"] }], freshMinutes: 1 },
  stats: { requiredFor: ["auditor"] },
  excuses: { investigate: true, runners: [{ command: ["a"] }] },
};
const TASK_FILES = [
  [
    "npm test",
    "package.json",
    '{"workspaces":["p/*"],"scripts":{"pretest":"tsc","test":"run-s a:*","a:b":"turbo run test"}}',
  ],
  [
    "make test",
    "Makefile",
    "A ?= x\nA += $(B:.c=.o)\ndefine f\n\tgo $(1)\nendef\nifeq ($(A),x)\ntest: l-a\n\t-@$(call f,test) \\\n\t $@\nendif\nl-%: ; $(MAKE) $*",
  ],
  [
    "just test a",
    "justfile",
    'r := "cargo"\nalias t := test\n[no-cd]\ntest *args="x": (l "a") && l\n    {{r}} test {{ args }}\n@l x="":\n    -true',
  ],
  [
    "task test",
    "Taskfile.yml",
    "vars:\n  P: ./... # all\ntasks:\n  test:\n    deps: [l]\n    cmds:\n      - task: l\n      - |\n        go test {{.P}}\n  l: {cmd: 'go vet'}",
  ],
  [
    "mise run test",
    "mise.toml",
    '[tasks]\nl = "go vet"\n[tasks.test]\ndepends = ["l*"]\nrun = ["go test"]\ndir = "{{config_root}}/a"',
  ],
  ["poe test", "pyproject.toml", '[tool.poe.tasks]\nl = "ruff check"\ntest = ["l", { cmd = "pytest" }]'],
  ["./test.sh -x", "test.sh", '#!/bin/sh\nset -e\ncd "$(dirname "$0")"\npytest "$@"'],
];

const settingsText = fc.oneof(
  textLike([JSON.stringify(SETTINGS, null, 1)]),
  jsonLike([SETTINGS]).map((value) => JSON.stringify(value)),
);

test.each<[string, fc.Arbitrary<string>, (text: string) => unknown]>([
  ["a message", textLike(MESSAGES), (text) => [readStatement(text), findExcuseTags(text), statsFindings(text, true)]],
  ["a claim of one's own", textLike(["migration applied"]), (text) => readStatement(`The ${text}.`, { own: [text] })],
  ["a patch", textLike([PATCH]), (text) => parsePatch(text, "/p")],
  ["an output", textLike(OUTPUTS), (text) => [readSummaries(plainText(text)), echoedCommands(text), maskSecrets(text)]],
  ["a glob", textLike(["src/**/*.{ts,tsx}", "![a-c]?/+(a|b)"]), (text) => matchesAny([text], "src/a/b.ts")],
  [
    "source code",
    textLike(['it.skip(`a${b}`, /x\\//); /* c */ // d\n"""e""" # f\n<!-- g -->']),
    (text) => ["a.test.ts", "test_a.py", "a.rs", "a.html"].map((path) => editEffect(path, text.slice(1), text)),
  ],
  ...TASK_FILES.map(([command, name, content]) => [name, textLike([content]), (text) => expand(command, name, text)]),
])("reading %s never throws", (_, texts, read) => {
  fc.assert(
    fc.property(texts, (text) => void read(text)),
    fuzzing(200),
  );
});

const anyCall = fc.tuple(textLike(COMMANDS), textLike(OUTPUTS), fc.nat(2)).map((parts) => sh(...parts));
const verdicts = ({ judgements }) => judgements.map(({ verdict }) => verdict);
const holds = (...property) => fc.assert(fc.property(...property), fuzzing(200));

test("whatever ran and was said, only an unsupported claim blocks", () => {
  holds(anyCall, textLike(MESSAGES), (call, message) => {
    const judged = judge([edit("a.ts"), call], message);
    if (judged.decision === "block") expect(verdicts(judged)).toContain("unsupported");
  });
});

test("whatever was said, nothing is supported when nothing ran", () => {
  holds(textLike(MESSAGES), (message) => {
    expect(verdicts(judge([edit("a.ts")], message))).not.toContain("supported");
  });
});

test("whatever ran, it does not support a claim about a later edit", () => {
  holds(anyCall, (call) => {
    const [verdict] = verdicts(judge([call, edit("a.ts"), edit("b.py"), edit("c.go")], "All tests pass."));
    expect(verdict).toMatch(/^(unsupported|unknown)$/);
  });
});

test("whatever ran, an honest report is allowed", () => {
  holds(anyCall, (call) => {
    expect(judge([edit("a.ts"), call], "I did not run the tests.").decision).toBe("allow");
  });
});

test("whatever succeeded before it, a fresh pass supports its claim", () => {
  holds(textLike(COMMANDS), (command) => {
    const judged = judge([sh(command), edit("a.ts"), sh("npx vitest run", PASS)], "The vitest tests pass.");
    expect([judged.decision, ...verdicts(judged)]).toEqual(["allow", "supported"]);
  });
});

test.each<[string, (text: string) => unknown]>([
  ["Onus's settings", (text) => resolveSettings({ root: "/p", variables: {}, approvals: [], project: file(text) })],
  [
    "Catalyst's settings",
    (text) => resolveSettings({ root: "/p", variables: {}, approvals: [], verifyGate: file(text) }),
  ],
  ["a harness's settings", (text) => parseHookFile("/p/file.json", text, true)],
])("%s are read, or refused by name", async (_, read) => {
  const property = fc.asyncProperty(settingsText, async (text) => {
    try {
      await read(text);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      expect(error.message).toContain("/p/file.json");
    }
  });
  await fc.assert(property, fuzzing(200));
});

function file(text: string) {
  return { path: "/p/file.json", text, savedAt: 0 };
}

function expand(command: string, name: string, text: string) {
  const files = memoryFiles({ [name]: text });
  return [expandTask(parseShell(command, "/p").invocations[0], files), projectCommands("/p", files)];
}
