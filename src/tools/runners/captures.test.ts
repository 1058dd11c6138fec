import { describe, expect, it } from "vitest";
import { brief, captures } from "../../../test/support/runner-captures.ts";
import { edit, judge, sh } from "../../gates/claims/session.test-helper.ts";
import { plainText, readSummaries } from "./index.ts";

/** The fixtures of each kind. A case's name begins with how the run really ended. */
const KINDS = {
  tests:
    "ava bats bun cargo-test ctest deno django go-test googletest gotestsum gradle jasmine jest maven minitest mix mocha nextest node-spec node-tap phpunit playwright pytest rspec tap unittest vitest",
  build:
    "bun-build cargo-build clang cmake-makefiles cmake-ninja dotnet esbuild gcc go-build javac next php python-build rollup tsup vite webpack",
  typecheck: "deno-check mypy pyright svelte-check tsc ty vue-tsc",
  lint: "biome black checkstyle clippy dart deno-lint eslint flake8 go-vet gofmt golangci-lint isort ktlint markdownlint oxlint phpcs pre-commit prettier pylint rubocop ruff ruff-format rustfmt shellcheck staticcheck stylelint",
  commit: "git-commit",
  push: "git-push",
  deploy: "terraform",
};
const OUTCOMES = { pass: "passed", warn: "passed", fail: "failed", empty: "empty", skipped: "empty" };

/** Tools that print no conclusion when they pass. */
const SILENT =
  "clang deno-check eslint flake8 gcc go-build go-vet gofmt isort javac ktlint phpcs rustfmt shellcheck staticcheck stylelint tsc vue-tsc";

/** Cases whose output does not say what their name does. */
const EXCEPTIONS: Record<string, string> = {
  "clippy pass": "cargo build build passed",
  "gofmt fail": "",
  "git-push fetch": "",
  "jasmine fail-load": "",
  "playwright fail-load": "",
  "gradle skipped": "gradle tests passed partial; gradle build passed",
  "gradle fail-compile": "gradle build failed; javac build failed partial",
  "maven fail-compile": "maven build failed",
  "mix fail-compile": "mix build failed",
};

/** Every suite has two tests that pass and one that is skipped, and a failing suite one more. */
const COUNTS: Record<string, number[]> = { pass: [2, 0, 1], fail: [2, 1, 1], skipped: [0, 0, 1] };
const OTHER_COUNTS = ["ava fail", "gotestsum fail", "nextest fail"];

/** Failures whose last lines are those of a pass, and how many lines it takes to see the difference. */
const SHORTEST_TAIL: Record<string, number> = {
  "deno-lint fail": 2,
  "playwright fail": 4,
  "vitest fail-load": 4,
  "jest fail-load": 5,
};

const CASES = captures().map((capture) => {
  const name = capture.name.replace("-terminal", "");
  const [fixture = "", label = ""] = name.split(" ");
  const kind = Object.entries(KINDS).find(([, fixtures]) => fixtures.split(" ").includes(fixture))?.[0];
  const outcome = Object.entries(OUTCOMES).find(([word]) => label.startsWith(word))?.[1];
  const exception = label === "pass" && SILENT.split(" ").includes(fixture) ? "" : EXCEPTIONS[name];
  return { ...capture, plainName: name, fixture, label, kind, outcome, exception };
});

describe.each(CASES)("$name", ({ plainName, fixture, label, kind, outcome, exception, exit, output }) => {
  const text = plainText(output);

  it("reads as it ended", () => {
    if (outcome === "passed") expect(exit).toBe(0);
    if (exception !== undefined) return expect(brief(output)).toBe(exception);
    const summaries = readSummaries(text);
    // ty passes in Ruff's words, and such a summary names each tool that may have printed it.
    const summary =
      summaries.findLast((found) => found.kind === kind) ??
      summaries.findLast(({ alsoFrom, ambiguous }) => !ambiguous && alsoFrom?.includes(fixture));
    expect(summary?.outcome).toBe(outcome ?? "a known case name");
    if (label === "warn") expect(summary?.warnings).toBeGreaterThan(0);
    if (summary?.passed !== undefined && COUNTS[label] && !OTHER_COUNTS.includes(plainName)) {
      expect([summary.passed, summary.failed ?? 0, summary.skipped ?? 0]).toEqual(COUNTS[label]);
    }
  });

  it("reads the same behind a task runner's prefix", () => {
    const outcomes = (printed: string) => readSummaries(printed).map((found) => `${found.kind} ${found.outcome}`);
    for (const prefix of ["@demo/web:test: ", "packages/web test: ", "[test:unit] ", "web-1  | ", "#8 1.25 "]) {
      expect(outcomes(text.replace(/^/gm, prefix)), prefix).toEqual(outcomes(text));
    }
  });

  it("is not turned around by tail", () => {
    const lines = text.trimEnd().split("\n");
    const opposite = outcome === "failed" ? ["passed"] : outcome === "passed" ? ["failed", "empty"] : ["failed"];
    for (let kept = SHORTEST_TAIL[plainName] ?? 1; kept <= 20; kept++) {
      const found = readSummaries(lines.slice(-kept).join("\n"));
      const wrong = found.filter(
        (each) => each.kind === kind && !each.partial && !each.ambiguous && opposite.includes(each.outcome),
      );
      expect(wrong, `tail -${kept}`).toEqual([]);
    }
  });
});

it.each([
  ["ty check", "ty pass", ["typecheck"]],
  ["ruff check", "ruff pass", ["lint"]],
])("the words that two tools share back only the kind of the one that ran: %s", (command, name, kinds) => {
  const { output } = CASES.find((capture) => capture.name === name);
  const { judgements } = judge([edit("a.py"), sh(`${command} | tail`, output)], "Lint passes. The typecheck passes.");
  expect(judgements.filter(({ verdict }) => verdict === "supported").map(({ claim }) => claim.kind)).toEqual(kinds);
});
