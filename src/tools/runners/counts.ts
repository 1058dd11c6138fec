import { isListed } from "../../util/tables.ts";
import type { LineReport } from "./reader.ts";

const PASSED = "passed passing pass succeeded flaky xpassed";
const FAILED = "failed failing fail failure failures error errors errored invalid timed interrupted aborted";
const SKIPPED = "skipped skip skips pending todo ignored xfailed excluded incomplete canceled";
const ALL = "total test tests run runs example examples spec specs doctest doctests property properties";

/** Counts from text such as `3 passed, 1 failed`. */
export function tally(text = ""): LineReport {
  return countTests(Array.from(text.matchAll(/\b(\d+) ([a-z]+)/gi), ([, count, label]) => [label, count]));
}

/** Counts from text such as `Tests run: 3, Failures: 1` or `errors=2`. */
export function labelled(text = ""): LineReport {
  return countTests(Array.from(text.matchAll(/\b([a-z]+)[:= ] *(\d+)/gi), ([, label, count]) => [label, count]));
}

/** The conclusion of a linter or compiler: errors fail it, warnings do not. */
export function findings(errors: string | number = 0, warnings: string | number = 0): LineReport {
  return {
    outcome: Number(errors) > 0 ? "failed" : "passed",
    ...(Number(warnings) > 0 && { warnings: Number(warnings) }),
  };
}

function countTests(pairs: (string | undefined)[][]): LineReport {
  const sum = (labels: string) =>
    pairs.reduce((count, [label, digits]) => count + (isListed(labels, label?.toLowerCase()) ? Number(digits) : 0), 0);
  const failed = sum(FAILED);
  const skipped = sum(SKIPPED);
  const namesPassed = pairs.some(([label]) => isListed(PASSED, label?.toLowerCase()));
  return { passed: namesPassed ? sum(PASSED) : Math.max(0, sum(ALL) - failed - skipped), failed, skipped };
}
