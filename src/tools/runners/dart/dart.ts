import { findings, tally } from "../counts.ts";
import { build, implied, lint, tests, typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const dart: Tool = {
  name: "dart",
  ecosystem: "dart",
  programs: "dart flutter",
  valueOptions:
    "-n --name -N --plain-name -t --tags -x --exclude-tags -p --platform -r --reporter -j -d -o --output -l",
  idleOptions: "--dry-run",
  checks(call) {
    const targets = call.targets(1);
    if (call.is("test")) return [tests(targets, call.has("-n --name -N --plain-name -t --tags")), ...implied(targets)];
    if (call.is("analyze")) return [lint(targets), typecheck(targets), ...implied(targets, ["build"])];
    if (call.is("build compile")) return [build(), ...implied([], ["typecheck"])];
    if (call.is("format")) return call.has("--set-exit-if-changed") ? [lint(targets, { formatOnly: true })] : [];
    if (call.is("pub") && call.is("publish", 1)) return [{ kind: "deploy" }];
    return call.is("pub fix clean doctor create") && !call.is("run global", 1) ? [] : undefined;
  },
  rewrites(call) {
    if (call.is("format") && !call.has("-o --output")) return { targets: call.targets(1), cosmetic: true };
    return call.is("fix") && call.has("--apply") ? { targets: call.targets(1), cosmetic: false } : undefined;
  },
  dependencyFiles: (call) => (call.is("pub") && call.is("add remove", 1) ? "pubspec.yaml pubspec.lock" : undefined),
  readers: [
    {
      kind: "tests",
      rules: [
        total(
          " tests ",
          /^(?:\d+:\d\d )?\+(\d+)(?: ~(\d+))?(?: -(\d+))?: (?:All (?:other )?tests (?:passed!|skipped\.)|Some tests failed\.)/,
          ([, passed, skipped = 0, failed = 0]) => ({
            passed: Number(passed),
            failed: Number(failed),
            skipped: Number(skipped),
          }),
        ),
        // The reporter that it picks on GitHub Actions.
        total(" passed", /^(?:🎉 |::error::)(\d+) tests? passed((?:, \d+ \w+)*)\.$/, ([, passed, others]) =>
          tally(`${passed} passed${others}`),
        ),
        total("No tests ran.", /^No tests ran\.$/, "empty"),
      ],
    },
    {
      kind: "lint",
      rules: [
        total("No issues found!", /^No issues found!(?: \(ran in [\d.]+s\))?$/, () => ({
          outcome: "passed",
          alsoFrom: ["dart"],
        })),
        total(" found.", /^(\d+) issues? found\.(?: \(ran in [\d.]+s\))?$/, ([, count], { has }) => {
          if (has("error - ") || has("error • ")) return { outcome: "failed", alsoFrom: ["dart"] };
          return has(".dart:") ? { ...findings(0, count), partial: true } : undefined;
        }),
      ],
    },
    { kind: "build", rules: [total("✓ Built ", /^✓ Built build[/\\]/, "passed")] },
  ],
};
