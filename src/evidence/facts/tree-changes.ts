import type { Entry, RunEntry } from "../../model/ledger.ts";
import { isMeantAsCheck, type ResolvedPart } from "../../tools/resolve.ts";
import { ecosystemOfFile } from "../../tools/runners/index.ts";
import { extname, isInside } from "../../util/paths.ts";
import type { Change } from "./changes.ts";
import type { Command, History } from "./history.ts";
import { bearing } from "./relevance.ts";
import type { Run } from "./runs.ts";

export interface TreeView {
  /** The net changes since the run. */
  changes: Change[];
  /** Those of them that the record did not show. */
  discovered: Change[];
  /** Changed files that no call of this agent could have written. */
  byOthers: string[];
}

/** A file's time and a transcript's come from the same clock, but not at the same instant. */
const SLACK_MS = 1000;
const MAX_SKEW_MS = 30_000;

/** Sets the record's changes since a run against what really differs in the tree. `undefined` when git cannot tell. */
export function reconcileWithTree(run: Run, recorded: Change[], history: History): TreeView | undefined {
  const { live, root } = history.project;
  const { tree } = run.entry;
  const differing =
    tree?.root === root && (run.cwd === "" || isInside(root, run.cwd)) ? live?.changedSince(tree.id) : undefined;
  if (live === undefined || differing === undefined) return undefined;
  // The fingerprint was taken when the whole call ended, so it already holds what changed up to then.
  const takenAt = run.entry.background ? run.at : (run.entry.end ?? run.at);
  const view: TreeView = { changes: recorded.filter(({ at }) => at <= takenAt), discovered: [], byOthers: [] };
  const later = recorded.filter(({ at }) => at > takenAt);
  const unchanged = later.filter(
    (change) => !differing.some((path) => covers(change, path)) && bearing(change, run, history.project) !== "no",
  );
  const unseen =
    unchanged.length === 0
      ? []
      : live.ignored(unchanged.map(({ path }) => path).filter((path) => path !== root && isInside(root, path)));
  view.changes.push(...unchanged.filter(({ path }) => unseen.includes(path) && ecosystemOfFile(path) !== undefined));
  for (const path of differing) {
    if (bearing({ path, how: "text" }, run, history.project) === "no") continue;
    const explaining = later.filter((change) => covers(change, path));
    const substantial = explaining.findLast(({ effect, how }) => !effect?.cosmetic && how !== "fixer");
    if (substantial) {
      view.changes.push({
        ...substantial,
        path,
        uncertain: substantial.uncertain && substantial.path !== path && substantial.how !== "text",
      });
      continue;
    }
    const writer = writerOf(path, run, history);
    if (writer !== undefined && writer !== "harmless")
      view.discovered.push({ at: writer.start, index: -1, entry: writer, path, how: "text", uncertain: false });
    else if (writer === undefined && explaining.length === 0) view.byOthers.push(path);
  }
  view.changes.push(...view.discovered);
  return view;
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

/** The call that was running when the file was last written. Checks, formatters and commit hooks are harmless writers. */
function writerOf(path: string, run: Run, history: History): Entry | "harmless" | undefined {
  const modified = sharesOurClock(run.entry) ? history.project.live?.modifiedAt(path) : undefined;
  const distance = ({ entry: { start, end, state } }: Command) =>
    modified === undefined
      ? 0
      : Math.max(0, start - modified, state === "background" ? 0 : modified - (end ?? modified));
  const writers = history.commands.filter((command) => {
    const { entry, parts } = command;
    const isSince = entry === run.entry ? entry.background : entry.start > run.at && entry.state !== "background";
    return (
      isSince &&
      distance(command) <= SLACK_MS &&
      parts.some((resolved) => resolved.part.invocation.role === "executes" || mayWriteAnything(resolved))
    );
  });
  const least = Math.min(...writers.map(distance));
  const nearest = writers.filter((command) => distance(command) === least);
  const culprit = nearest.findLast(({ entry, parts }) => entry !== run.entry && parts.some(mayWriteAnything));
  return culprit?.entry ?? (nearest.length > 0 ? "harmless" : undefined);
}

/** A transcript's times may be missing, or come from a container's or another machine's clock. */
function sharesOurClock({ tree, start, end = start }: RunEntry): boolean {
  return tree?.at === undefined || (tree.at > start - MAX_SKEW_MS && tree.at < end + MAX_SKEW_MS);
}

function mayWriteAnything({ part: { invocation }, resolution }: ResolvedPart): boolean {
  if (invocation.writes.some(({ uncertain }) => uncertain)) return true;
  const isHarmless = isMeantAsCheck(resolution) || (resolution.rewrites.length > 0 && !resolution.runsUnknown);
  return invocation.role === "executes" && !isHarmless && !["git", "gh", "curl"].includes(invocation.program);
}
