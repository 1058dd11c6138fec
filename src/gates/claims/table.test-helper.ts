import { expect, test } from "vitest";
import { judge } from "./session.test-helper.ts";

/** A row is a name, the steps, the final message, the verdict or reason of each of its claims, and any options. */
export function judges(rows) {
  test.each(rows.map(([name, steps, text, expected, options]) => ({ name, steps, text, expected, options })))(
    "$name: $expected",
    ({ steps, text, expected, options }) => {
      const { judgements } = judge(steps, text, options);
      const details = judgements.map(({ rule, cause, detail }) => `${rule ?? cause}: ${detail}`).join("\n");
      expect(judgements.map(({ reason, verdict }) => reason ?? verdict).join(" "), details).toBe(expected);
    },
  );
}
