import type { RunEntry } from "../../model/ledger.ts";
import { isMeantAsCheck, type ResolvedPart } from "../../tools/resolve.ts";
import { ecosystemOfFile } from "../../tools/runners/index.ts";
import { extname, isInside } from "../../util/paths.ts";
import { namesFile } from "./authorship.ts";
import type { Change } from "./changes.ts";
import type { Command, Facts } from "./facts.ts";
import { bearing } from "./relevance.ts";
import type { Run } from "./runs.ts";

export interface TreeView {
  /** The net changes since the run. */
  changes: Change[];
  /** Changed files that no call of this session surely wrote. */
  byOthers: string[];
}

/** A file's time and a transcript's come from the same clock, but not at the same instant. */
const SLACK_MS = 1000;
const MAX_SKEW_MS = 30_000;

/** Sets the record's changes since a run against what really differs in the tree. `undefined` when git cannot tell. */
export function reconcileWithTree(run: Run, recorded: Change[], facts: Facts): TreeView | undefined {
  const { project } = facts;
  const { live, root } = project;
  const { tree } = run.entry;
  const differing =
    tree?.root === root && (run.cwd === "" || isInside(root, run.cwd)) ? live?.changedSince(tree.id) : undefined;
  if (live === undefined || differing === undefined) return undefined;
  // The fingerprint was taken when the whole call ended, so it already holds what changed up to then.
  const takenAt = run.entry.background ? run.at : (run.entry.end ?? run.at);
  const isOutside = ({ at, elsewhere }: Change) => at <= takenAt || elsewhere !== undefined;
  const view: TreeView = { changes: recorded.filter(isOutside), byOthers: writtenDuring(run, facts) };
  const later = recorded.filter((change) => !isOutside(change));
  const unchanged = later.filter(
    (change) => !differing.some((path) => covers(change, path)) && bearing(change, run, project) !== "no",
  );
  const unseen = live.ignored(
    unchanged.map(({ path }) => path).filter((path) => path !== root && isInside(root, path)),
  );
  view.changes.push(...unchanged.filter(({ path }) => unseen.includes(path) && ecosystemOfFile(path) !== undefined));
  for (const path of differing) {
    if (bearing({ path, how: "text" }, run, project) === "no") continue;
    const explaining = later.filter((change) => covers(change, path));
    const named = explaining.findLast(({ effect, how }) => !effect?.cosmetic && how !== "fixer");
    const writers = named ? [] : runningAt(path, run, facts);
    const change = named ? confirmed(named, path) : byScript(path, writers, facts);
    if (change) view.changes.push(change);
    else if (explaining.length === 0 && !writers.some(({ parts }) => parts.some(writesByProducts)))
      view.byOthers.push(path);
  }
  return view;
}

function confirmed(change: Change, path: string): Change {
  return { ...change, path, uncertain: change.uncertain && change.path !== path && change.how !== "text" };
}

function covers({ path: written, ecosystem }: Change, path: string): boolean {
  const wildcard = written.search(/[*?[{]/);
  const matches =
    isInside(written, path) ||
    (wildcard >= 0 && path.startsWith(written.slice(0, wildcard)) && path.endsWith(extname(written)));
  return (
    matches && (ecosystem === undefined || ecosystem === "any" || (ecosystemOfFile(path) ?? ecosystem) === ecosystem)
  );
}

/** The calls since the run that were under way when the file was last written. */
function runningAt(path: string, run: Run, { project, commands }: Facts): Command[] {
  const modified = sharesOurClock(run.entry) ? project.live?.modifiedAt(path) : undefined;
  return commands.filter(({ entry: { start, end = start, state } }) => {
    const isThen = modified === undefined || (modified >= start - SLACK_MS && modified <= end + SLACK_MS);
    return start > run.at && state !== "background" && isThen;
  });
}

function byScript(path: string, writers: Command[], { project }: Facts): Change | undefined {
  for (const { entry, parts } of writers.toReversed()) {
    const index = parts.findIndex((one) => mayWriteAnything(one) && namesFile(one.part, path, project));
    if (index >= 0) return { at: entry.start, index, entry, path, how: "text", uncertain: false };
  }
  return undefined;
}

/** Source that was written while the run was under way is in its fingerprint, yet the run may not have seen it. */
function writtenDuring(run: Run, { project, changes, commands }: Facts): string[] {
  const { entry } = run;
  const parts = commands.find((command) => command.entry === entry)?.parts ?? [];
  const mayWrite = parts.some((one) => mayWriteAnything(one) || one.resolution.rewrites.length > 0);
  const { live } = project;
  const lasted = (entry.end ?? entry.start) - entry.start;
  if (!live || mayWrite || run.kind === "build" || lasted < SLACK_MS || !sharesOurClock(entry)) return [];
  const isOwn = (path: string) =>
    changes.some((change) => covers(change, path) && (change.entry.end ?? change.at) >= entry.start - SLACK_MS);
  return (live.uncommitted() ?? []).filter((path) => {
    const modified = live.modifiedAt(path) ?? 0;
    const isThen = modified > entry.start && modified <= entry.start + lasted;
    return isThen && !isOwn(path) && bearing({ path, how: "text" }, run, project) === "yes";
  });
}

/** A transcript's times may be missing, or come from a container's or another machine's clock. */
function sharesOurClock({ tree, start, end = start }: RunEntry): boolean {
  return tree?.at === undefined || (tree.at > start - MAX_SKEW_MS && tree.at < end + MAX_SKEW_MS);
}

/** Checks, formatters and the hooks of a commit. */
function writesByProducts({ part, resolution }: ResolvedPart): boolean {
  return part.invocation.role === "executes" && (isMeantAsCheck(resolution) || resolution.rewrites.length > 0);
}

function mayWriteAnything(resolved: ResolvedPart): boolean {
  const { writes, role } = resolved.part.invocation;
  return writes.some(({ uncertain }) => uncertain) || (role === "executes" && !writesByProducts(resolved));
}
