import { build, tests } from "../proofs.ts";
import { failure, progress, start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { changesPackages, PACKAGE_COMMANDS } from "./npm.ts";

export const bun: Tool = {
  name: "bun test",
  ecosystem: "javascript",
  programs: "bun",
  valueOptions:
    "-t --test-name-pattern --timeout --preload -r --cwd --filter -F --env-file -c --config --rerun-each --reporter --reporter-outfile --coverage-dir --outdir --outfile --target --external -e --format --max-concurrency",
  idleOptions: "-v --dry-run",
  checks(call) {
    // With a filter, `test` and `build` name the scripts of workspace packages.
    if (call.leadsWith("--filter -F")) return undefined;
    if (call.is("test")) return [tests(call.targets(1), call.has("-t --test-name-pattern --only --filter"))];
    if (call.is("build")) return [build([], { runner: "bun build" })];
    if (call.is("publish")) return [{ kind: "deploy", runner: "npm publish" }];
    return call.is(`${PACKAGE_COMMANDS} pm`) ? [] : undefined;
  },
  dependencyFiles: (call) => (changesPackages(call) ? "package.json bun.lock" : undefined),
  readers: [
    {
      kind: "tests",
      rules: [
        start("bun test v", /^bun test v\d/),
        total(" pass", /^(\d+) pass$/, ([, count]) => ({ passed: Number(count), partial: true })),
        total(" skip", /^(\d+) skip$/, ([, count], { has }) =>
          has(" fail") ? { skipped: Number(count), partial: true } : undefined,
        ),
        total(" fail", /^(\d+) fail$/, ([, count]) => ({ outcome: "passed", failed: Number(count) })),
        total(" error", /^[1-9]\d* errors?$/, (_, { previous }) =>
          previous().endsWith(" fail") ? "failed" : undefined,
        ),
        total("No tests found!", /^No tests found!$/, "empty"),
        total("did not match any test files", /^The following filters did not match any test files/, "empty"),
        total(" matched 0 tests", /^error: regex .* matched 0 tests/, "empty"),
        failure("(fail) ", /^\(fail\) (.+?)(?: \[[\d.]+m?s\])?$/),
        total("Bailed out after ", /^Bailed out after \d+ failures?$/, () => ({
          outcome: "failed",
          stoppedEarly: true,
        })),
        progress("(fail) ", /^\(fail\) \S/, "failed"),
      ],
    },
    {
      kind: "build",
      runner: "bun build",
      rules: [
        total("Bundled ", /^Bundled \d+ modules? in \d/, "passed"),
        progress("error: Could not resolve", /^error: Could not resolve: "/, "failed"),
      ],
    },
  ],
};
