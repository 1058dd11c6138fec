import { tally } from "../counts.ts";
import { build, implied, lint, tests, typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const deno: Tool = {
  name: "deno test",
  ecosystem: "javascript",
  programs: "deno",
  valueOptions: "--filter -c --config --import-map --reporter --junit-path -o --output --target --ext",
  idleOptions: "--dry-run --rules",
  checks(call) {
    const targets = call.targets(1);
    const types = call.has("--no-check") ? [] : implied(targets, ["typecheck"]);
    if (call.is("test")) return call.has("--no-run") ? types : [tests(targets, call.has("--filter")), ...types];
    if (call.is("check")) return [typecheck(targets, { runner: "deno check", silentOnSuccess: true })];
    if (call.is("lint")) return [lint(targets, { runner: "deno lint" })];
    if (call.is("fmt")) return call.has("--check") ? [lint(targets, { runner: "deno lint", formatOnly: true })] : [];
    if (call.is("compile bundle")) return [build([], { runner: "deno compile" }), ...types];
    if (call.is("deploy publish")) return [{ kind: "deploy", runner: "deno deploy" }];
    return call.is("add remove install cache info doc init outdated upgrade") ? [] : undefined;
  },
  rewrites(call) {
    if (call.is("fmt") && !call.has("--check")) return { targets: call.targets(1), cosmetic: true };
    return call.is("lint") && call.has("--fix") ? { targets: call.targets(1), cosmetic: false } : undefined;
  },
  dependencyFiles: (call) => (call.is("add remove") ? "deno.json deno.lock" : undefined),
  readers: [
    {
      kind: "tests",
      rules: [
        total(" passed", /^(ok|FAILED) \| (\d+ passed.*)$/, ([, word, text]) => ({
          ...tally(text),
          ...(word === "FAILED" && { outcome: "failed" }),
        })),
        total("No test modules found", /^error: No test modules found/, "empty"),
      ],
    },
    {
      kind: "typecheck",
      runner: "deno check",
      rules: [total("Type checking failed", /^error: Type checking failed/, "failed")],
    },
    {
      kind: "lint",
      runner: "deno lint",
      rules: [
        total("Checked ", /^Checked \d+ files?$/, (_, { previous }) =>
          previous().startsWith("Found ") ? "failed" : "passed",
        ),
        total(" not formatted file", /^error: Found \d+ not formatted files? in/, "failed"),
      ],
    },
  ],
};
