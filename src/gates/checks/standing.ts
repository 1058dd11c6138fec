import { type CheckResult, resultKey, resultOn } from "../../model/check-result.ts";
import type { ProjectCheck } from "../../model/settings.ts";

/** How one check stands on a tree. */
export interface Standing {
  command: string;
  cwd?: string;
  /** The settings name it. Otherwise the agent chose it. */
  listed: boolean;
  /** Absent when it has not run on this tree. */
  result?: CheckResult;
}

export type TreeState = "green" | "red" | "changed" | "not_run";

/** Each listed check, then whatever else ran on one of these trees. `results` is oldest first. */
export function standingsOn(trees: string[], checks: ProjectCheck[], results: CheckResult[]): Standing[] {
  const listed = new Map(checks.map((check) => [resultKey(check), check]));
  const here = results.filter(({ tree }) => trees.includes(tree));
  const latest = [...new Map(here.map((result) => [result.check, result])).values()];
  // Otherwise one mistyped command would keep a tree red for good.
  const isOutdone = ({ status, kinds = [], cwd, at }: CheckResult) =>
    status === "failed" &&
    kinds.length > 0 &&
    kinds.every((kind) =>
      latest.some(
        (other) =>
          other.status === "passed" &&
          other.at > at &&
          other.cwd === cwd &&
          !other.narrowed &&
          other.kinds?.includes(kind),
      ),
    );
  return [
    ...[...listed.values()].map((check) => {
      return { command: check.run, cwd: check.cwd, listed: true, result: resultOn(trees, check, here) };
    }),
    ...latest
      .filter((result) => !listed.has(result.check) && !isOutdone(result))
      .map((result) => ({ command: result.command, cwd: result.cwd, listed: false, result })),
  ];
}

/** The state of the working tree, and the checks that make it so. */
export function stateOf(
  tree: string,
  checks: ProjectCheck[],
  results: CheckResult[],
): { state: TreeState; because: Standing[] } {
  // What a check itself wrote does not outdate it.
  const trees = [tree];
  for (const result of results.toReversed()) if (result.left && trees.includes(result.left)) trees.push(result.tree);
  const standings = standingsOn(trees, checks, results);
  const failed = standings.filter(({ result }) => result?.status === "failed");
  const missing = standings.filter(({ result }) => result === undefined);
  if (failed.length > 0) return { state: "red", because: failed };
  if (standings.length > 0 && missing.length === 0) return { state: "green", because: standings };
  const absent = checks.filter((check) => !resultOn(trees, check, results)).map(resultKey);
  const last = results.findLast(({ check }) => checks.length === 0 || absent.includes(check));
  if (last === undefined) return { state: "not_run", because: missing };
  return { state: "changed", because: checks.length > 0 ? missing : [{ command: last.command, listed: false }] };
}
