import type { RunnerCall } from "../call.ts";
import { build, implied, lint, tests, typecheck } from "../proofs.ts";
import { failure, type LineContext, type LineReport, progress, total } from "../reader.ts";
import type { Proof, Tool } from "../tool.ts";

export const GO_VALUE_OPTIONS =
  "-C -run -skip -bench -benchtime -fuzz -fuzztime -list -count -timeout -tags -p -parallel -cpu -o -coverprofile -coverpkg -covermode -cpuprofile -memprofile -ldflags -gcflags -mod -modfile -shuffle -exec -vet -vettool -buildmode -overlay";

const COMPILER_ERROR =
  /undefined|cannot |not used|syntax error|too many |not enough |missing return|redeclared|already declared|mismatch|invalid |unknown field|does not implement|no new variables|no required module|is not |expected |import cycle/;

export function goTest(call: RunnerCall, position: number): Proof[] {
  const targets = call.targets(position);
  const patterns = call.values("-run --run -test.run");
  const runsNothing = call.has("-c -list") || patterns.includes("^$");
  const filtered = patterns.some((pattern) => pattern !== "." && pattern !== ".*") || call.has("-fuzz");
  const compiles = implied(targets);
  return (runsNothing ? compiles : [tests(targets, filtered), ...compiles]).map((proof) => ({
    ...proof,
    runner: "go test",
  }));
}

export const go: Tool = {
  name: "go build",
  ecosystem: "go",
  programs: "go",
  valueOptions: GO_VALUE_OPTIONS,
  idleOptions: "-n",
  checks(call) {
    const targets = call.targets(1);
    const silent = { silentOnSuccess: true };
    if (call.is("test")) return goTest(call, 1);
    if (call.is("install") && call.words.some((word) => word.includes("@"))) return [];
    if (call.is("build install")) return [build(targets, silent), typecheck(targets, silent)];
    if (call.is("vet"))
      return [lint(targets), ...implied(targets)].map((proof) => ({ ...proof, ...silent, runner: "go vet" }));
    return call.is("mod get list env doc clean work version fmt fix help") ? [] : undefined;
  },
  rewrites: (call) =>
    call.is("fmt fix") && !call.has("-diff") ? { targets: call.targets(1), cosmetic: call.is("fmt") } : undefined,
  dependencyFiles(call) {
    if (call.has("-C")) return undefined;
    if (call.is("get") && call.words.length > 1) return "go.mod go.sum";
    return call.is("mod") && call.is("edit", 1) && !call.has("-json -print -fmt") ? "go.mod" : undefined;
  },
  readers: [
    {
      kind: "tests",
      runner: "go test",
      accumulates: true,
      rules: [
        progress("ok ", /^ok\s+(\S+)\s+(?:[\d.]+s|\(cached\))(\s.*)?$/, readPackage),
        progress("[no test files]", /^\?\s+(\S+)\s+\[no test files\]$/, ([, subject]) => ({
          subject,
          outcome: "empty",
        })),
        total("FAIL", /^FAIL\s+(\S+)\s+(?:[\d.]+s|\[(build|setup) failed\])$/, ([, subject, stage], { indented }) =>
          indented ? undefined : { subject, outcome: "failed", ...(stage === "setup" && { neverStarted: true }) },
        ),
        // The last line of a failed run, and often all that `tail` shows of the failure.
        total("FAIL", /^FAIL$/, (_, { previous, next }) =>
          /^(?:ok|\?)\s+\S+\s+[\d([]/.test(previous()) && !next().startsWith("FAIL\t") ? "failed" : undefined,
        ),
        failure("--- FAIL: ", /^--- FAIL: (\S+) \([\d.]+s\)$/),
        failure("FAIL\t", /^FAIL\t(\S+)\s/),
        progress("--- FAIL: ", /^--- FAIL: \S+ \([\d.]+s\)$/, "failed"),
        progress("--- PASS: ", /^--- PASS: \S+ \([\d.]+s\)$/, "passed"),
        progress("panic: test timed out", /^panic: test timed out after /, "failed"),
        total('"Action":"fail"', /^\{(?:"Time":"[^"]+",)?"Action":"fail","Package":/, "failed"),
        progress('"Action":"pass"', /^\{(?:"Time":"[^"]+",)?"Action":"pass","Package":/, "passed"),
      ],
    },
    {
      kind: "build",
      rules: [
        progress(".go:", /^(?:vet: )?\S+\.go:\d+:\d+: (.+)$/, ([, message = ""], { indented }) =>
          !indented && COMPILER_ERROR.test(message) && !namesLinter(message)
            ? { outcome: "failed", alsoFrom: ["go vet", "go test"] }
            : undefined,
        ),
      ],
    },
    {
      kind: "lint",
      runner: "go vet",
      rules: [
        // A search with columns prints the same shape, followed by the source line and its indentation.
        progress(".go:", /^\S+\.go:\d+:\d+: ([a-zA-Z\d("].+)$/, ([, message = ""], { indented }) =>
          indented ||
          COMPILER_ERROR.test(message) ||
          namesLinter(message) ||
          /^(?:can inline|inlining call|leaking param)|escape/.test(message)
            ? undefined
            : { outcome: "failed", alsoFrom: ["go build"] },
        ),
      ],
    },
  ],
};

function namesLinter(message: string): boolean {
  return / \((?:[a-z][a-z\d_]+|[A-Z]{1,2}\d{4})\)$/.test(message);
}

function readPackage([, subject, notes]: string[], { indented, has }: LineContext): LineReport | undefined {
  if (indented) return undefined;
  // Only a verbose run shows that every test was skipped.
  const allSkipped = has("=== RUN") && has("--- SKIP") && !has("--- PASS") && !has("--- FAIL");
  return { subject, outcome: allSkipped || notes?.includes("[no tests to run]") ? "empty" : "passed" };
}
