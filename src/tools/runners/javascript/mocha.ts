import { tests } from "../proofs.ts";
import { failure, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const mocha: Tool = {
  name: "mocha",
  ecosystem: "javascript",
  programs: "mocha _mocha ts-mocha",
  valueOptions:
    "-g --grep -f --fgrep -r --require -R --reporter -O --reporter-option -t --timeout -s --slow -u --ui -j --jobs -p -n --config --file --ignore --exclude --extension --import --loader --retries --spec",
  idleOptions: "--dry-run --list-reporters --list-interfaces",
  checks: (call) =>
    call.is("init") ? [] : [tests([...call.targets(), ...call.values("--spec")], call.has("-g --grep -f --fgrep"))],
  readers: [
    {
      kind: "tests",
      rules: [
        total(" passing (", /^(\d+) passing \(\d+(?:ms|s|m|h)\)$/, ([, count]) => ({ passed: Number(count) })),
        total(" pending", /^(\d+) pending$/, ([, count], { previous }) =>
          previous().includes(" passing (") ? { skipped: Number(count) } : undefined,
        ),
        total(" failing", /^(\d+) failing$/, ([, count], { indented }) =>
          indented ? { failed: Number(count) } : undefined,
        ),
        failure(") ", /^\d+\) (.+?):?$/),
        total("Exception during run", /^Exception during run: /, "failed"),
        total("No test files found", /^Error: No test files found/, "empty"),
      ],
    },
  ],
};
