import { appendFileSync, copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { git, gitProject } from "../../../test/support/sandbox.ts";
import { type CheckResult, resultKey, resultOn } from "../../model/check-result.ts";
import { type ProjectCheck, sameChecks } from "../../model/settings.ts";
import { shortHash } from "../../util/hash.ts";
import { appendRecord } from "../files/files.ts";
import { approveChecks, readApprovals } from "./approvals.ts";
import { keepCheckResult, readCheckResults, repositoryFolder } from "./check-results.ts";

const CHECK: ProjectCheck = { run: "make", when: [], timeoutSeconds: 300 };
const PASS: CheckResult = { check: resultKey(CHECK), command: "make", tree: "t", status: "passed", by: "onus", at: 1 };

function withWorktree() {
  const box = gitProject();
  const worktree = join(box.home, "worktree");
  git(box, "worktree", "add", "-q", worktree);
  return { ...box, worktree };
}

test("worktrees share approvals and results, and a folder that only points at the repository does not", () => {
  const { env, home, project, worktree } = withWorktree();
  const impostor = join(home, "unpacked");
  mkdirSync(impostor);
  copyFileSync(join(worktree, ".git"), join(impostor, ".git"));
  approveChecks(env, project, [CHECK]);
  keepCheckResult(env, worktree, PASS);
  const roots = [project, worktree, impostor];
  expect(roots.map((root) => readApprovals(env, root).length)).toEqual([1, 1, 0]);
  expect(roots.map((root) => resultOn(["t"], CHECK, readCheckResults(env, root)))).toEqual([PASS, PASS, undefined]);
});

test("an approval that 0.1.0 stored for a worktree holds there", () => {
  const { env, state, worktree } = withWorktree();
  const stored = { version: 1, root: worktree, id: "a", at: 1, checks: [CHECK] };
  appendRecord(join(state, "approvals", `${shortHash(worktree)}.jsonl`), stored);
  expect(readApprovals(env, worktree)).toMatchObject([{ checks: [CHECK] }]);
});

test.each<[Partial<ProjectCheck>, boolean]>([
  [{ at: "stop", cwd: "./", env: {} }, true],
  [{ at: "push" }, false],
  [{ cwd: "web" }, false],
  [{ env: { NODE_OPTIONS: "-r ./x" } }, false],
])("an approval covers a check that adds %j: %s", (added, covered) => {
  expect(sameChecks([CHECK], [{ ...CHECK, ...added }])).toBe(covered);
});

test("old results give way to new ones, baselines stay, and damage costs one line", () => {
  const { env, project } = gitProject();
  keepCheckResult(env, project, { ...PASS, at: 0, standsFor: "baseline" });
  for (let at = 1; at <= 7; at++) keepCheckResult(env, project, { ...PASS, at, command: "x".repeat(100_000) });
  appendFileSync(join(repositoryFolder(env, project), "results.jsonl"), '{"version":1,"at":8}\n{"vers');
  expect(readCheckResults(env, project).map(({ at }) => at)).toEqual([0, 4, 5, 6, 7]);
});
