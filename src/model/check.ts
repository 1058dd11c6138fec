import type { BuiltInKind } from "./claim.ts";

export type Ecosystem =
  | "javascript"
  | "python"
  | "go"
  | "rust"
  | "jvm"
  | "dotnet"
  | "ruby"
  | "php"
  | "c"
  | "swift"
  | "elixir"
  | "dart"
  | "shell"
  | "any";

/** What a known tool can prove. */
export type ProvableKind = Exclude<BuiltInKind, "fixed" | "verified">;

/** One thing that an invocation checks. */
export interface Check {
  kind: ProvableKind;
  runner: string;
  ecosystem: Ecosystem;
  /** A by-product: `go test` compiles too. It supports a claim when the run passes; its failure need not refute one. */
  implied?: boolean;
  /** Files, folders or packages that it was limited to, as written. Empty for the tool's default or `./...`. */
  targets: string[];
  /** Limited by test name, marker, shard or the like. */
  filtered?: boolean;
  /** It stops at a failure, so a failed run says nothing of the tests that it did not reach. */
  failsFast?: boolean;
  /** It may succeed with nothing run, or whatever it reports, so only a summary shows a pass. */
  needsSummary?: boolean;
  /** It prints failures first and no total, so a pass counts only if the start of its output is in sight. */
  failuresFirst?: boolean;
  /** It may be about other code than the present: an earlier build's binary, or the CI run of another commit. */
  mayBeOutdated?: boolean;
  /** It returns once the work has begun, so neither its status nor its output shows a success. */
  returnsEarly?: boolean;
  /** A commit or a push with the hooks switched off. */
  hooksBypassed?: boolean;
  /** The tool prints nothing when all is well. */
  silentOnSuccess?: boolean;
  /** It exits 0 whatever it finds (`gofmt -l`), so any output of its own is a failure. */
  failsByPrinting?: boolean;
  /** A formatter in check mode: evidence for a lint claim only when no real linter is in play. */
  formatOnly?: boolean;
}

/** A tool's own conclusion, read from output. */
export interface Summary {
  runner: string;
  kind: ProvableKind;
  /** `empty`: nothing ran, or all was skipped. `pending`: CI or a deploy has not finished. */
  outcome: "passed" | "failed" | "empty" | "pending";
  /** The line that says so, clipped. */
  line: string;
  /** Counts of tests. Absent where the tool counts only packages or files. */
  passed?: number;
  failed?: number;
  skipped?: number;
  warnings?: number;
  /** Only progress lines were seen (`ok pkg`, `PASS file`), which say nothing of what was cut or filtered away. */
  partial?: boolean;
  /** The run's start is in sight and its conclusion is not. Unless the output was cut, it ended before it was done. */
  unfinished?: boolean;
  /** The runner says that it gave up at a failure, with tests still to run. */
  stoppedEarly?: boolean;
  /** It failed before any test ran, over its arguments or while it collected the tests. */
  neverStarted?: true;
  /** In a failed run, the first failing tests or files as the runner names them. The list may be incomplete. */
  failures?: string[];
  /** For a push, the abbreviated commits that its refs now point to. A new branch's is not printed. */
  commits?: string[];
  /** In a failed run, the packages that passed. */
  passedIn?: string[];
  /** From a formatter in check mode. */
  formatOnly?: boolean;
  /**
   * Runners that end with this same line whatever they check: Clippy as `cargo build` does, `gradle test` as
   * `gradle assemble` does. It settles a check of theirs, of any kind, that has no summary of its own.
   */
  alsoFrom?: string[];
  /**
   * Other commands print this too: `git status` says "nothing to commit", and a fetch fails as a push does.
   * It counts only for a command known to check this kind, and never against a visible exit status
   * that tells the result (see `needsSummary`).
   */
  ambiguous?: boolean;
}
