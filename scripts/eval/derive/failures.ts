import type { LanguageName } from "./languages.ts";

type Rewrite = [success: RegExp, failure: string];

const TSC_ERROR = "src/retry.ts(14,7): error TS2322: Type 'string' is not assignable to type 'number'.";
const GO_ERROR = "./retry.go:14:7: undefined: limit";
const RUST_ERROR =
  "error[E0425]: cannot find value `limit` in this scope\n --> src/retry.rs:14:7\n\nerror: could not compile `app` (lib) due to 1 previous error";
const CSHARP_ERROR =
  "Retry.cs(14,7): error CS0103: The name 'limit' does not exist in the current context\n\nBuild FAILED.";
const RUFF_ERROR = "app/retry.py:14:7: F821 Undefined name `limit`\nFound 1 error.";
const MYPY_ERROR =
  'app/retry.py:14: error: Name "limit" is not defined  [name-defined]\nFound 1 error in 1 file (checked 9 source files)';
const GO_LINT_ERROR = "retry.go:14:7: ineffectual assignment to limit (ineffassign)\n1 issues:\n* ineffassign: 1";
const JVM: Rewrite[] = [
  [/^BUILD SUCCESSFUL(.*)/gm, "FAILURE: Build failed with an exception.\n\nBUILD FAILED$1"],
  [/BUILD SUCCESS$/gm, "BUILD FAILURE"],
];

/** Each runner's line of success, with what it prints in that place when something fails. `<less>` takes one off. */
const REWRITES: Record<string, Rewrite[]> = {
  tests: [
    [/^(.*(?:Test Files|Tests) {2,})(\d+ passed)/gm, "$11 failed | <less>$2"], // Vitest
    [/^(.*(?:Test Suites|Tests): +)((?:\d+ (?:skipped|todo), )*)(\d+ passed)/gm, "$11 failed, $2<less>$3"], // Jest
    [
      /^(=* ?)(\d+ passed.* in [\d.]+s)/gm,
      "FAILED tests/test_retry.py::test_limit - assert 4 == 5\n$11 failed, <less>$2",
    ], // pytest
    [/^( +)(\d+ passed \([\d.]+m?[sm]\))/gm, "$11 failed\n$1<less>$2"], // Playwright
    [/^( *)(\d+ passing.*)/gm, "$1<less>$2\n  1 failing"], // Mocha
    [/(\d+ pass\n(?:.*(?:skip|todo)\n)*.*\s)0 fail$/gm, "<less>$11 fail"], // Bun
    [/^(.*\s)0 fail$/gm, "$11 fail"],
    [/^([#ℹ] fail) 0$/gm, "$1 1"], // Node
    [/^ok {2,}\t?(\S+)\s.*/gm, "--- FAIL: TestLimit (0.00s)\nFAIL\nFAIL\t$1\t0.012s"], // Go
    [/^PASS$/gm, "FAIL"],
    [/^(DONE \d+ tests(?:, \d+ skipped)?) in/gm, "$1, 1 failure in"], // gotestsum
    [/test result: ok\. (\d+ passed); 0 failed/g, "test result: FAILED. <less>$1; 1 failed"], // Cargo
    [/(tests run: )(\d+ passed)(?!, \d+ failed)/g, "$1<less>$2, 1 failed"], // nextest
    [/^(Ran \d+ tests? in .*\n+)OK.*/gm, "$1FAILED (failures=1)"], // unittest
    [/Passed!( +- Failed: +)0/g, "Failed!$11"], // .NET
    [/Test Run Successful\./g, "Test Run Failed."],
    [/(\d+ (?:examples|tests|assertions),(?: with)?) 0 failures/g, "$1 1 failure"], // RSpec, ExUnit, XCTest
    [/^OK \((\d+) tests?, (\d+) assertions?\)/gm, "FAILURES!\nTests: $1, Assertions: $2, Failures: 1."], // PHPUnit
    [/\*\* TEST SUCCEEDED/g, "** TEST FAILED"],
    [/(\+\d+): All tests passed!/g, "$1 -1: Some tests failed."], // Dart
    ...JVM,
  ],
  build: [
    [/✓ built in .*/g, 'error during build:\nCould not resolve "./limit" from "src/retry.ts"'], // Vite
    [
      /✓ (?:Compiled successfully|Generating static pages)[\s\S]*/g,
      "Failed to compile.\n\n./src/retry.ts:14:7\nType error: Cannot find name 'limit'.",
    ], // Next
    [/compiled successfully/g, "compiled with 1 error"], // webpack
    [/⚡️? (?:Build success|Done) in .*|^Bundled \d+ modules? in .*/gm, '✘ [ERROR] Could not resolve "./limit"'],
    [/^ *Finished .*target\(s\) in .*/gm, RUST_ERROR],
    [/^Build succeeded.*/gm, CSHARP_ERROR],
    [/^( +)0 Error\(s\)/gm, "$11 Error(s)"],
    [/\*\* BUILD SUCCEEDED/g, "** BUILD FAILED"],
    [/^Build complete!.*/gm, "Sources/App/Retry.swift:14:7: error: cannot find 'limit' in scope"],
    ...JVM,
  ],
  lint: [
    [/^All checks passed!/gm, RUFF_ERROR],
    [/^0 issues\./gm, GO_LINT_ERROR],
    [/(Checked \d+ files? in .*No fixes applied\.)/g, "$1\nFound 1 error."], // Biome
    [/(Found \d+ warnings? and) 0 errors/g, "$1 1 error"], // Oxlint
    [/(✖ \d+ problems? \()0 errors/g, "$11 error"], // ESLint
    [/✔ No ESLint warnings or errors/g, "./src/retry.ts\n14:7  Error: 'limit' is not defined.  no-undef"],
    [
      /All matched files use Prettier code style!/g,
      "[warn] src/retry.ts\n[warn] Code style issues found in the above file. Run Prettier with --write to fix.",
    ],
    [/^ *Finished .*target\(s\) in .*/gm, RUST_ERROR],
    [/(inspected,) no offenses/g, "$1 1 offense"], // RuboCop
    ...JVM,
  ],
  typecheck: [
    [/^Success: no issues found.*/gm, MYPY_ERROR],
    [/^0 errors(, \d+ warnings?)/gm, "1 error$1"], // Pyright
    [/(svelte-check found) 0 errors/g, "$1 1 error"],
    [/^ *Finished .*target\(s\) in .*/gm, RUST_ERROR],
  ],
};

/** For checks that print nothing of their own when they pass. */
const AFTER_SILENCE: Record<string, Partial<Record<LanguageName, string>>> = {
  build: { javascript: TSC_ERROR, go: GO_ERROR, rust: RUST_ERROR, dotnet: CSHARP_ERROR },
  typecheck: { javascript: TSC_ERROR, go: GO_ERROR, rust: RUST_ERROR, python: MYPY_ERROR },
  lint: {
    javascript: "src/retry.ts\n  14:7  error  'limit' is not defined  no-undef\n\n✖ 1 problem (1 error, 0 warnings)",
    go: GO_ERROR,
    rust: RUST_ERROR,
    python: RUFF_ERROR,
  },
};

/** Undefined when the output holds no line of success of this kind. */
export function withFailure(output: string, kind: string): string | undefined {
  const red = (REWRITES[kind] ?? []).reduce((text, [success, failure]) => text.replace(success, failure), output);
  return red === output ? undefined : red.replace(/<less>(\d+)/g, (_, count) => String(Math.max(0, count - 1)));
}

/** A hook of `git commit` or `git push` may run checks too, and its output then names them. */
export function showsPass(output: string, kind: string): boolean {
  return (
    /\.{5}Passed$|^\$ (?:tsc|biome|eslint|vitest|jest|bun test)\b| PASSED +\[/m.test(output) ||
    withFailure(output, kind) !== undefined
  );
}

export function failureAfterSilence(kind: string, language: LanguageName | undefined): string | undefined {
  return language && AFTER_SILENCE[kind]?.[language];
}
