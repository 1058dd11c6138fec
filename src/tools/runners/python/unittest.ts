import { labelled } from "../counts.ts";
import { tests } from "../proofs.ts";
import { type LineContext, type LineReport, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

const VERDICT = /^(OK|FAILED|NO TESTS RAN)(?: \(([a-z =,\d]+)\))?$/;

function readRun([, count]: string[], { next }: LineContext): LineReport | undefined {
  const [, verdict, details = ""] = VERDICT.exec(next()) ?? [];
  if (!verdict) return count === "0" ? { passed: 0 } : undefined;
  const counts = labelled(`total=${count}, ${details.replace("expected failures", "expected")}`);
  return verdict === "FAILED" ? { ...counts, outcome: "failed" } : counts;
}

export const unittest: Tool = {
  name: "unittest",
  ecosystem: "python",
  programs: "unittest nose2 nosetests",
  valueOptions: "-k -s --start-directory -p --pattern -t --top-level-directory --durations",
  checks: (call) => [tests(call.is("discover") ? [] : call.targets(), call.has("-k"))],
  readers: [
    {
      kind: "tests",
      rules: [
        total("Ran ", /^Ran (\d+) tests? in [\d.]+s$/, readRun),
        total("FAILED (", /^FAILED \((?:failures|errors)=\d/, (_, { previous }) =>
          previous().startsWith("Ran ") ? undefined : "failed",
        ),
        total("OK (", /^OK \(skipped=\d+\)$/, (_, { previous }) =>
          previous().startsWith("Ran ") ? undefined : "passed",
        ),
      ],
    },
  ],
};
