import { isInside } from "../../util/paths.ts";
import { isData } from "../ledger/file-roles.ts";
import { type Change, isCleanUp, netChanges } from "./changes.ts";
import type { Facts } from "./facts.ts";
import { bearingOn, checkoutOf, inCheckout } from "./relevance.ts";
import { byPoint, isBefore, type Run } from "./runs.ts";
import { reconcileWithTree } from "./tree-changes.ts";

/** What has changed since a run began. */
export interface Freshness {
  /** This session's changes that surely bear on it, oldest first. */
  spoiledBy: Change[];
  /** Those that may. */
  doubts: Change[];
  /** Files that bear on it, and that no call of this session surely wrote. */
  changedByOthers: string[];
}

/** Each fingerprint costs a call to git, so past this many the record decides, unless the tree is the very same. */
const MAX_TREES = 3;
const known = new WeakMap<Facts, Memory>();

/** What is worked out once for all the runs of a stop. */
interface Memory {
  trees: Set<string>;
  runs: Map<Run, Freshness>;
  commits: Run[];
  lints: Run[];
  /** When a command switched branches. */
  switches: number[];
}

export function freshnessOf(run: Run, facts: Facts): Freshness {
  const memory = memoryOf(facts);
  const remembered = memory.runs.get(run);
  if (remembered) return remembered;
  const since = facts.changes.filter((change) => isBefore(run, change)).map((change) => asSeenBy(run, change, facts));
  const tree = facts.project.live && run.entry.tree;
  const mayAskGit =
    tree !== undefined &&
    (memory.trees.has(tree.id) || memory.trees.size < MAX_TREES || tree.id === facts.project.live?.fingerprint());
  if (mayAskGit) memory.trees.add(tree.id);
  const seen = mayAskGit ? reconcileWithTree(run, since, facts) : undefined;
  const freshness: Freshness = { spoiledBy: [], doubts: [], changedByOthers: seen?.byOthers ?? [] };
  const bearingOnRun = bearingOn(run, facts.project);
  for (const change of (seen?.changes ?? netChanges(since)).toSorted(byPoint)) {
    const bears = isCleanUp(change, facts.changes) || restoresData(change, facts) ? "no" : bearingOnRun(change);
    if (bears === "no") continue;
    const isSure = bears === "yes" && isCertain(change, facts) && !isHarmless(change, run, facts);
    (isSure ? freshness.spoiledBy : freshness.doubts).push(change);
  }
  memory.runs.set(run, freshness);
  return freshness;
}

export function isFresh(run: Run, facts: Facts): boolean {
  return freshnessOf(run, facts).spoiledBy.length === 0;
}

function memoryOf(facts: Facts): Memory {
  const memory = known.get(facts) ?? {
    trees: new Set(),
    runs: new Map(),
    commits: facts.runs.filter(({ kind }) => kind === "commit"),
    lints: facts.runs.filter(({ kind }) => kind === "lint"),
    switches: facts.commands.filter(({ entry }) => entry.switchesBranch).map(({ entry }) => entry.start),
  };
  known.set(facts, memory);
  return memory;
}

/** An agent that carries its work into a worktree, and checks nothing there, has changed the code that it checked. */
function asSeenBy(run: Run, change: Change, { project, runs, agent }: Facts): Change {
  const home = project.root;
  const there = checkoutOf(change.path, home);
  const hasMoved = there !== home && there !== change.path && change.entry.agent === agent;
  if (!hasMoved || checkoutOf(run.cwd, home) !== home || runs.some(({ cwd }) => isInside(there, cwd))) return change;
  return { ...change, path: inCheckout(change.path, there, home), elsewhere: change.path };
}

/** What looks like a removal may be of a file that the session made in a part of the record that is lost. */
function isCertain(change: Change, { gaps }: Facts): boolean {
  const isTheirs = change.entry.type === "run" && change.entry.by !== undefined;
  const isPutBack = change.how === "copy" && isData(change.path);
  return (
    !change.uncertain && !isTheirs && !isPutBack && !(change.how === "delete" && gaps.some(({ at }) => at < change.at))
  );
}

/** Git puts back a data file or a lockfile that this session never wrote, so what dirtied it was a run. */
function restoresData(change: Change, { changes }: Facts): boolean {
  const isOnlyChange = () => !changes.some(({ path, how }) => path === change.path && how !== "copy");
  const isByGit = change.entry.type === "run" && change.entry.parts[change.index]?.invocation.program === "git";
  return change.how === "copy" && isByGit && isData(change.path) && isOnlyChange();
}

function isHarmless(change: Change, run: Run, facts: Facts): boolean {
  const { commits, lints, switches } = memoryOf(facts);
  const isBetween = (other: Run) => !isBefore(other, run) && isBefore(other, change);
  // After the work is committed, a pull or work on another branch leaves a claim about that commit open rather than false.
  const movesTree = change.how === "tree" || change.how === "stash" || change.how === "unstash";
  const moved = switches.findLast((at) => at > run.at && at <= change.at);
  if (moved !== undefined && commits.some(({ at }) => at <= moved)) return true;
  if (movesTree) return commits.some(isBetween);
  // What is changed to satisfy a linter, which is then run again, seldom changes what another check shows.
  const lint = lints.findLast(isBetween);
  const hasComplained = lint && (lint.outcome.state !== "passed" || lint.summaries.some(({ warnings }) => warnings));
  return run.kind !== "lint" && hasComplained === true && lints.some((other) => isBefore(change, other));
}
