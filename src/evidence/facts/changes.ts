import type { Ecosystem } from "../../model/check.ts";
import type { Write } from "../../model/invocation.ts";
import type { EditEntry, Entry, RunEntry, RunPart } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import type { EditEffect } from "../../model/step.ts";
import { isMeantAsCheck, type ResolvedPart } from "../../tools/resolve.ts";
import { extname, isInside, resolvePath } from "../../util/paths.ts";
import { namesFile } from "./authorship.ts";
import type { Point } from "./runs.ts";

export interface Change extends Point {
  entry: Entry;
  path: string;
  how: Write["how"] | "create" | "fixer";
  /** It may not have happened, or not to this path. */
  uncertain: boolean;
  effect?: EditEffect;
  /** For a formatter or fixer given a folder: the files that it would touch. */
  ecosystem?: Ecosystem;
  /** The file's real path, where it lies in a worktree and `path` is its twin in the checkout of a run. */
  elsewhere?: string;
}

/** What git says when a pull, merge, rebase, checkout or stash left the tree alone. */
const NOTHING_TO_DO =
  /^(?:Already up.to.date|Current branch \S+ is up to date|Already on '[^']*'|No local changes to save)\.?$/m;

export function editChanges(entry: EditEntry): Change[] {
  if (entry.state === "failed" || entry.state === "denied") return [];
  return entry.edits.map(({ path, action, effect }, index) => ({
    at: entry.start,
    index,
    entry,
    path,
    effect,
    how: action === "update" ? "text" : action,
    uncertain: entry.state !== "ok",
  }));
}

/** A part's own writes share its place in the line, so they never come after the run that made them. */
export function shellChanges(entry: RunEntry, parts: ResolvedPart[], project: Project): Change[] {
  const changes = parts.flatMap(({ part, resolution }, index): Change[] => {
    if (part.status === "not_run" || part.invocation.remote) return [];
    if (part.invocation.program === "git" && NOTHING_TO_DO.test(part.tail) && !part.tail.includes("Switched"))
      return [];
    const isOutput = (how: Change["how"]) => how === "output";
    const mayHaveFailed = part.status === "suspect" || entry.state === "pending" || entry.state === "unanswered";
    const base = { at: entry.start, index, entry, uncertain: mayHaveFailed };
    const written = part.invocation.writes.flatMap(({ path, how, uncertain }, position): Change[] =>
      part.status === "failed" && !isOutput(how) && how !== "tree"
        ? []
        : [
            {
              ...base,
              path,
              how,
              uncertain: mayHaveFailed || part.status === "failed" || (uncertain === true && !appliedPatch(part)),
              effect: part.effects?.[position] ?? undefined,
            },
          ],
    );
    const rewritten = resolution.rewrites.flatMap(({ targets, ecosystem, cosmetic, cwd }) =>
      (targets.length > 0 ? targets : ["."]).map(
        (target): Change => ({
          ...base,
          ecosystem,
          path: resolvePath(cwd, target.replace(/\/?\.\.\.$/, "")),
          how: "fixer",
          uncertain: true,
          effect: { cosmetic, weakensTests: false },
        }),
      ),
    );
    // What a check's own script writes is the check's by-product.
    const isChore = !isMeantAsCheck(resolution) && part.status !== "failed";
    const scripted = (isChore ? resolution.writes : []).map(
      ({ path, how, uncertain }): Change => ({ ...base, path, how, uncertain: mayHaveFailed || uncertain === true }),
    );
    const installed = part.status === "failed" ? [] : resolution.dependencyFiles;
    return [
      ...written,
      ...scripted,
      ...rewritten,
      ...installed.map(({ name, cwd }): Change => ({ ...base, path: resolvePath(cwd, name), how: "text" })),
    ];
  });
  return [...changes, ...witnessedChanges(entry, parts, changes, project)];
}

/** Its files are not named, but a patch that applied has changed some. */
function appliedPatch({ status, invocation: { program, args } }: RunPart): boolean {
  return status === "passed" && (program === "patch" || (program === "git" && args.includes("apply")));
}

/** Files that the harness saw change, and that the command line does not explain. */
function witnessedChanges(entry: RunEntry, parts: ResolvedPart[], explained: Change[], project: Project): Change[] {
  const index = parts.findIndex(
    ({ part, resolution }) =>
      part.invocation.role === "executes" && !isMeantAsCheck(resolution) && resolution.rewrites.length === 0,
  );
  const part = parts[index]?.part;
  if (part === undefined) return [];
  return (entry.changedFiles ?? [])
    .filter((path) => extname(path) !== "" && !explained.some((change) => change.path === path))
    .map((path) => ({ at: entry.start, index, entry, path, how: "text", uncertain: !namesFile(part, path, project) }));
}

/** Drops changes that a later one undoes exactly, and doubts those followed by a restore from a copy or from git. */
export function netChanges(changes: Change[]): Change[] {
  const byPath = new Map<string, Change[]>();
  for (const change of changes) {
    const stack = byPath.get(change.path) ?? [];
    const top = stack.at(-1);
    byPath.set(change.path, stack);
    if (top && undoes(change, top)) stack.pop();
    else if (change.how === "delete" && stack[0] && mayHaveCreated(stack[0])) stack.length = 0;
    else if (top && (change.how === "copy" || change.how === "tree"))
      stack.splice(0, stack.length, { ...change, uncertain: true });
    else stack.push(change);
  }
  return [...byPath.values()].flat();
}

/** Removing what the session itself made: a probe, a throwaway test. */
export function isCleanUp(change: Change, all: Change[]): boolean {
  if (change.how !== "delete") return false;
  const first = all.find(({ path }) => isInside(change.path, path));
  const wasMoved = all.some((other) => other.at === change.at && other.index === change.index && other.how === "copy");
  return first !== undefined && first !== change && mayHaveCreated(first) && !wasMoved;
}

function mayHaveCreated({ how, effect, entry }: Change): boolean {
  return (
    how === "create" ||
    how === "output" ||
    (entry.type === "run" && (how === "copy" || (how === "text" && effect === undefined)))
  );
}

export function undoes(later: Change, earlier: Change): boolean {
  if (earlier.how === "stash") return later.how === "unstash";
  const { from, to } = earlier.effect ?? {};
  return from !== undefined && later.effect?.to === from && later.effect.from === to;
}
