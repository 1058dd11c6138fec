import type { Change } from "../../evidence/facts/changes.ts";
import type { Run } from "../../evidence/facts/runs.ts";
import type { Moment } from "../../model/verdict.ts";
import { isInside, relativeTo } from "../../util/paths.ts";
import { clip, oneLine } from "../../util/text.ts";
import { localTime } from "../../util/time.ts";

const MAX_COMMAND = 120;

export function account(run: Run): string {
  return `${named(run)}${when(run.at)} ${run.outcome.says}.`;
}

export function named(run: Pick<Run, "part">): string {
  return quoted(run.part.invocation.text);
}

export function quoted(command: string): string {
  return `\`${clip(oneLine(command), MAX_COMMAND)}\``;
}

export function changed({ path, elsewhere = path, how, entry }: Change, root: string): string {
  const isTree = how === "tree" || how === "stash" || how === "unstash";
  return isTree && isInside(path, root) && entry.type === "run"
    ? `the working tree (${quoted(entry.command)})`
    : relativeTo(root, elsewhere);
}

export function changedAfter(run: Run, change: Change, root: string): string {
  const isDuring =
    change.entry !== run.entry && run.entry.background && change.at < (run.entry.end ?? Number.POSITIVE_INFINITY);
  const then = isDuring ? "while it ran" : "after that";
  return `${named(run)} last ran${when(run.at)}, and ${changed(change, root)} changed ${then}${later(change.at, run.at)}.`;
}

export function timelineOf(shownBy: (Run | Change)[], root: string): Moment[] {
  return shownBy
    .map((one): Moment => {
      const place = { at: Math.floor(one.at), line: one.entry.line };
      return "outcome" in one
        ? { type: "run", what: one.part.invocation.text, ...place, outcome: one.outcome.says }
        : { type: "change", what: changed(one, root), ...place };
    })
    .sort((a, b) => a.at - b.at);
}

/** With the date, since a session may be resumed or audited on another day. */
function when(at: number): string {
  const moment = momentOf(at);
  return moment ? ` at ${moment.day} ${moment.time} ${moment.zone}` : "";
}

function later(at: number, earlier: number): string {
  const moment = momentOf(at);
  if (!moment) return "";
  return moment.day === momentOf(earlier)?.day ? `, at ${moment.time}` : `,${when(at)}`;
}

/** A record without times has only an order. */
function momentOf(at: number): ReturnType<typeof localTime> | undefined {
  return at < 1e9 || at > 8e15 ? undefined : localTime(at);
}
