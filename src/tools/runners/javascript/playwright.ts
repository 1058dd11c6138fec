import { tests } from "../proofs.ts";
import { type LineContext, start, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

/** Its counts are bare, so they are believed only beside the timed line or the list of tests that follows them. */
function count(name: "failed" | "skipped") {
  return ([, digits]: string[], { indented, has }: LineContext) =>
    indented && (has(" › ") || has(" worker") || (name === "skipped" && has(" passed (")))
      ? { [name]: Number(digits) }
      : undefined;
}

export const playwright: Tool = {
  name: "playwright",
  ecosystem: "javascript",
  valueOptions:
    "-g --grep --grep-invert -c --config --project --reporter -j --workers --retries --timeout --shard --output --trace --repeat-each --max-failures --browser",
  idleOptions: "--list --ui",
  checks(call) {
    if (!call.is("test")) return call.is("install install-deps show-report show-trace merge-reports") ? [] : undefined;
    return [tests(call.targets(1), call.has("-g --grep --shard --last-failed --only-changed"))];
  },
  readers: [
    {
      kind: "tests",
      rules: [
        start(" worker", /^Running \d+ tests? using \d+ workers?/),
        total(" passed (", /^(\d+) passed \([\d.]+(?:ms|s|m|h)\)$/, ([, digits]) => ({ passed: Number(digits) })),
        total(" flaky", /^(\d+) flaky$/, ([, digits]) => ({ passed: Number(digits) })),
        total(" failed", /^(\d+) failed$/, count("failed")),
        total(" interrupted", /^(\d+) interrupted$/, count("failed")),
        total(" skipped", /^(\d+) skipped$/, count("skipped")),
        total(" did not run", /^\d+ did not run$/, "failed"),
        total("No tests found", /^Error: No tests found\.?$/, "empty"),
      ],
    },
  ],
};
