import type { RunnerCall } from "../call.ts";
import { tally } from "../counts.ts";
import { build, implied, lint, tests, typecheck } from "../proofs.ts";
import { failure, type LineContext, type LineReport, progress, start, total } from "../reader.ts";
import type { Proof, Tool } from "../tool.ts";

const SHARING_THE_LAST_LINE = ["cargo build", "clippy"];

function packages(call: RunnerCall): string[] {
  return call.has("--workspace --all") ? [] : call.values("-p --package");
}

/** Position of the subcommand, which may follow a toolchain such as `+nightly`. */
function subcommandAt(call: RunnerCall): number {
  return call.words[0]?.startsWith("+") ? 1 : 0;
}

function cargoTest(call: RunnerCall, position: number, runner: string): Proof[] {
  const harness = call.passedOn("--test-threads --skip --format --color -Z");
  const compiles = implied(packages(call));
  if (call.has("--no-run") || harness.has("--list")) return compiles;
  const named = call.words.length > position || harness.words.length > 0;
  const filtered = named || call.has("--doc -E --filterset --filter-expr --partition") || harness.has("--ignored");
  const run = tests([...packages(call), ...call.values("--test")], filtered);
  return [{ ...run, runner, ...(!call.has("--no-fail-fast") && { failsFast: true }) }, ...compiles];
}

function readCompiler(outcome: "passed" | "failed") {
  return (_: string[], { has }: LineContext): LineReport => {
    // Clippy ends as the compiler does, even when only its own lints stopped it.
    const byClippy = (has("clippy::") || has("rust-clippy")) && !has("error[E");
    return { outcome, alsoFrom: SHARING_THE_LAST_LINE, ...(byClippy && { kind: "lint", runner: "clippy" }) };
  };
}

export const cargo: Tool = {
  name: "cargo build",
  ecosystem: "rust",
  programs: "cargo cross",
  valueOptions:
    "-p --package --exclude -F --features --target --target-dir --manifest-path --profile -P --bin --test --bench --example -j --jobs --color --message-format --config -Z -C -E --filterset --filter-expr --partition --retries --test-threads --status-level --output-path",
  idleOptions: "--list --dry-run --explain",
  checks(call) {
    const at = subcommandAt(call);
    const quiet = call.has("-q --quiet") ? { silentOnSuccess: true } : {};
    const targets = packages(call);
    if (call.is("test t", at)) return cargoTest(call, at + 1, "cargo test");
    if (call.is("nextest", at)) return call.is("run r", at + 1) ? cargoTest(call, at + 2, "nextest") : [];
    if (call.is("build b check c", at)) return [build(targets, quiet), typecheck(targets, quiet)];
    if (call.is("clippy", at)) return [lint(targets, { ...quiet, runner: "clippy" }), ...implied(targets)];
    if (call.is("install", at) && call.has("--path")) return implied([]);
    if (call.is("publish", at)) return [{ kind: "deploy", runner: "cargo publish" }];
    if (call.is("fmt", at) && checksFormat(call))
      return [lint(targets, { runner: "rustfmt", formatOnly: true, silentOnSuccess: true })];
    return call.is("fmt fix add remove rm update fetch tree metadata clean new init search install", at)
      ? []
      : undefined;
  },
  rewrites(call) {
    const at = subcommandAt(call);
    if (call.is("fmt", at) && !checksFormat(call)) return { targets: [], cosmetic: true };
    return call.is("fix", at) || (call.is("clippy", at) && call.has("--fix"))
      ? { targets: [], cosmetic: false }
      : undefined;
  },
  dependencyFiles(call) {
    if (call.has("--manifest-path") || !call.is("add remove rm", subcommandAt(call))) return undefined;
    return call.has("-p --package") ? "Cargo.lock" : "Cargo.toml Cargo.lock";
  },
  readers: [
    {
      kind: "tests",
      runner: "cargo test",
      accumulates: true,
      rules: [
        start("Finished ", /^Finished .*target\(s\) in /),
        // Nextest shows this line for each attempt of a failing test, and has a total of its own.
        total(
          "test result: ",
          /^test result: (?:ok|FAILED)\. (\d+ passed; \d+ failed; \d+ ignored)/,
          ([, text], { has }) => (has("Summary [") ? undefined : tally(text)),
        ),
        total(" failed", /^error: (?:(?:doc)?test failed, to rerun pass|\d+ targets? failed:)/, "failed"),
        progress(" ... FAILED", /^test \S.* \.\.\. FAILED$/, (_, { has }) => (has("Summary [") ? undefined : "failed")),
        failure(" ... FAILED", /^test (\S.*) \.\.\. FAILED$/),
        failure(" stdout ----", /^---- (\S.*) stdout ----$/),
        progress(" ... ok", /^test \S.* \.\.\. ok$/, "passed"),
      ],
    },
    {
      kind: "build",
      rules: [
        total(") generated ", /^warning: (`.+) generated (\d+) warnings?/, ([, subject, count]) => ({
          warnings: Number(count),
          subject,
        })),
        total("Finished ", /^Finished .*target\(s\) in /, readCompiler("passed")),
        total("could not compile", /^error: could not compile `/, readCompiler("failed")),
        total("failed to run custom build", /^error: failed to run custom build command/, "failed"),
        progress("error[E", /^(?:\S+\.rs:\d+:\d+: )?error\[E\d{4}\]: /, readCompiler("failed")),
      ],
    },
    {
      kind: "deploy",
      runner: "cargo publish",
      rules: [
        total("Published ", /^Published \S+ v\d\S* at registry /, "passed"),
        total("failed to publish", /^error: failed to publish /, "failed"),
      ],
    },
  ],
};

function checksFormat(call: RunnerCall): boolean {
  return call.has("--check") || call.rest.includes("--check");
}
