import type { Entry } from "../model/ledger.ts";
import { extname, isInside } from "../model/paths.ts";
import { ecosystemOfFile } from "../runners/index.ts";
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
const SLACK_MS = 250;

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
  const modified = history.project.live?.modifiedAt(path);
  const wasRunning = ({ start, end, state }: Entry) =>
    modified === undefined ||
    (modified >= start - SLACK_MS && (state === "background" || modified <= (end ?? modified) + SLACK_MS));
  const distance = ({ entry }: Command) =>
    modified === undefined ? 0 : Math.max(0, entry.start - modified, modified - (entry.end ?? modified));
  const running = history.commands.filter(
    ({ entry }) => (entry.start > run.at || (entry === run.entry && entry.background)) && wasRunning(entry),
  );
  const writers = running.filter(({ parts }) =>
    parts.some(
      ({ part }) => part.invocation.role === "executes" || part.invocation.writes.some(({ uncertain }) => uncertain),
    ),
  );
  const nearest = writers.filter((command) => distance(command) === Math.min(...writers.map(distance)));
  const culprit = nearest.findLast(
    ({ entry, parts }) => entry !== run.entry && entry.state !== "background" && parts.some(mayWriteAnything),
  );
  return (
    culprit?.entry ??
    (nearest.some(({ entry }) => entry.state !== "background" || entry === run.entry) ? "harmless" : undefined)
  );
}

function mayWriteAnything({ part, resolution }: Command["parts"][number]): boolean {
  if (part.invocation.writes.some(({ uncertain }) => uncertain)) return true;
  const isCheck = resolution.checks.length + resolution.named.length > 0;
  return resolution.runsUnknown && !isCheck && !["git", "gh", "curl"].includes(part.invocation.program);
}
