import type { Summary } from "../../model/check.ts";
import type { CheckResult, Failure } from "../../model/check-result.ts";
import type { Project } from "../../model/project.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { readSummaries } from "../../tools/runners/index.ts";
import { MAX_NAMES } from "../../tools/runners/runs.ts";
import { shortHash } from "../../util/hash.ts";
import { isInside, relativeTo, resolvePath } from "../../util/paths.ts";
import type { CheckRun } from "./check-run.ts";
import { folderOf } from "./definition.ts";

const MAX_MARKS = 200;

export function countsOf(summaries: Summary[]): CheckResult["counts"] {
  const tests = summaries.filter(({ kind, passed, failed }) => kind === "tests" && (passed ?? failed) !== undefined);
  const sum = (name: "passed" | "failed" | "skipped") => tests.reduce((total, one) => total + (one[name] ?? 0), 0);
  return tests.length > 0 ? { passed: sum("passed"), failed: sum("failed"), skipped: sum("skipped") } : undefined;
}

export function failureOf(summaries: Summary[]): Failure {
  const count = summaries.reduce((sum, { failed = 0 }) => sum + failed, 0);
  return { names: summaries.flatMap(({ failures = [] }) => failures), count: count || undefined };
}

export function failureOfRun({ output }: CheckRun, check: ProjectCheck, project: Project): Failure {
  const { names, count } = failureOf(readSummaries(output));
  const marks = [...errorLines(output), ...filesNamed(output, check, project)].slice(0, MAX_MARKS).map(shortHash);
  // Another worktree's run names the same file by another path.
  return { names: names.map((name) => name.replaceAll(`${project.root}/`, "")), count, marks };
}

/** Goes by the most exact thing that both runs show: tests' names and their number, else what the output complains of. */
export function isNoWorse(before: Failure, now: Failure): boolean {
  const isCounted = before.count !== undefined && now.count !== undefined;
  const isNamed = before.names.length > 0 && now.names.length > 0;
  if (isCounted && (now.count ?? 0) > (before.count ?? 0)) return false;
  const isWholeList = before.names.length < MAX_NAMES && before.names.length >= (before.count ?? 0);
  if (isNamed) return !isWholeList || now.names.every((name) => before.names.includes(name));
  if (isCounted) return true;
  if (!before.marks || !now.marks) return !isItemised(before);
  const known = new Set(before.marks);
  return (
    known.size >= MAX_MARKS || (now.marks.length <= before.marks.length && now.marks.every((one) => known.has(one)))
  );
}

export function isItemised({ names, count }: Failure): boolean {
  return names.length > 0 || count !== undefined;
}

/** The project's files that an output names, from the root. */
export function filesNamed(output: string, check: ProjectCheck, { root, files }: Project): string[] {
  const words = output.split(/[\s"'`:,;()<>]+/).filter((word) => word.length < 300 && /\w\.\w+\.?$/.test(word));
  // A diff puts `a/` and `b/` before its names.
  const spellings = [...new Set(words)].flatMap((word) => [word, word.replace(/^[ab]\/|\.$/g, "")]);
  const paths = spellings.flatMap((word) => [resolvePath(folderOf(check, root), word), resolvePath(root, word)]);
  return [...new Set(paths)]
    .filter((path) => isInside(root, path) && files.exists(path))
    .map((path) => relativeTo(root, path));
}

/** Without times, line numbers and temporary paths, which differ between two runs of one failure. */
function errorLines(output: string): string[] {
  return output
    .split("\n")
    .filter((line) => /\b(?:fail(?:ed|ure)?|error|not ok|panicked)\b|[✖✗✕×]/i.test(line))
    .filter((line) => !/^\s*(?:[✓✔√]|ok\b|PASS|# Subtest)/.test(line))
    .map((line) =>
      line
        .split(/\s+/)
        .filter((word) => !/[\d/\\]/.test(word))
        .join(" "),
    );
}
