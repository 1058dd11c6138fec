import { tally } from "../counts.ts";
import { build, implied, lint, tests, typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const mix: Tool = {
  name: "mix",
  ecosystem: "elixir",
  valueOptions: "--only --exclude --include --seed --max-cases --max-failures --partitions --format",
  checks(call) {
    if (call.is("test")) {
      const filtered = call.has("--only --failed --stale") || call.words.some((word) => word.includes(".exs:"));
      return [tests(call.targets(1), filtered), ...implied([], ["build"])];
    }
    if (call.is("compile release")) return [build([], { silentOnSuccess: true })];
    if (call.is("credo")) return [lint()];
    if (call.is("dialyzer")) return [typecheck()];
    if (call.is("format") && call.has("--check-formatted"))
      return [lint(call.targets(1), { formatOnly: true, silentOnSuccess: true })];
    return call.is("format deps deps.get deps.update clean new") ? [] : undefined;
  },
  rewrites: (call) =>
    call.is("format") && !call.has("--check-formatted") ? { targets: call.targets(1), cosmetic: true } : undefined,
  readers: [
    {
      kind: "tests",
      rules: [
        total(
          " failure",
          /^(?:\d+ (?:doctests?|propert(?:y|ies)|tests?), )*\d+ failures?(?:, \d+ (?:excluded|invalid|skipped))*(?: \(\d+ excluded\))?$/,
          ([text = ""], { previous }) =>
            text.includes(",") || previous().startsWith("Finished in ")
              ? { ...tally(text.split("(")[0]), alsoFrom: ["bats"] }
              : undefined,
        ),
        total("There are no tests to run", /^There are no tests to run$/, "empty"),
      ],
    },
    { kind: "build", rules: [total("== Compilation error", /^== Compilation error in file /, "failed")] },
    {
      kind: "lint",
      rules: [
        total(" mods/funs, found ", /^\d+ mods\/funs, found (no issues)?/, ([, none]) => (none ? "passed" : "failed")),
      ],
    },
    {
      kind: "typecheck",
      rules: [
        total("done (", /^done \((passed successfully|warnings were emitted)\)$/, ([, words]) =>
          words === "passed successfully" ? "passed" : "failed",
        ),
      ],
    },
  ],
};
