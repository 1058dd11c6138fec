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
   * It counts only for a command known to check this kind, and never against a visible exit status.
   */
  ambiguous?: boolean;
}
