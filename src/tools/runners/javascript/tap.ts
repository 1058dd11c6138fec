import { labelled, tally } from "../counts.ts";
import { tests } from "../proofs.ts";
import { type LineContext, type LineReport, progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const tap: Tool = {
  name: "tap",
  ecosystem: "javascript",
  programs: "tap tape uvu",
  valueOptions: "-g --grep -R --reporter -t --timeout -j --jobs -r --require --node-arg",
  idleOptions: "-v",
  checks: (call) =>
    call.is("list plugin config report replay build")
      ? []
      : [tests(call.targets(call.is("run") ? 1 : 0), call.has("-g --grep -O --only"))],
  readers: [
    {
      kind: "tests",
      rules: [
        total("# { total: ", /^# \{ total: \d+,? (.*)\}$/, ([, text]) => labelled(text)),
        total("Asserts: ", /^Asserts: +(\d+ pass +\d+ fail.*) complete$/, ([, text], { has }) =>
          has("# { total") ? undefined : tally(text),
        ),
        total("test files found", /^No (?:valid test files found.*|test files found)$/, "empty"),
        progress("ok ", /^(not )?ok \d+ (?:.*(# (?:todo|skip)))?/i, readTestPoint),
        progress("1..0", /^1\.\.0$/, (_, context) => (isBareTap(context) ? "empty" : undefined)),
      ],
    },
  ],
};

function readTestPoint([, not, directive]: string[], context: LineContext): LineReport | undefined {
  if (!isBareTap(context)) return undefined;
  return directive ? { skipped: 1 } : not ? { failed: 1 } : { passed: 1 };
}

/** Many tools print TAP. Those with totals of their own are read by them, and subtests by their parent's line. */
function isBareTap({ indented, has }: LineContext): boolean {
  return !indented && !has("# fail ") && !has("# { total");
}
