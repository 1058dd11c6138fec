import type { Change } from "../../evidence/facts/changes.ts";
import type { History } from "../../evidence/facts/history.ts";
import type { Run } from "../../evidence/facts/runs.ts";
import type { Admissions, Claim } from "../../model/claim.ts";
import type { Judgement, Moment, Reason } from "../../model/verdict.ts";
import { isInside, relativeTo } from "../../util/paths.ts";
import { clip, oneLine } from "../../util/text.ts";

const MAX_COMMAND = 120;

/** One claim, with all that it is judged against. */
export interface Case {
  claim: Claim;
  admissions: Admissions;
  history: History;
}

/** A judgement, before its timeline and its suggested command are worked out. */
export interface Ruling extends Pick<Judgement, "verdict" | "reason" | "detail" | "remark"> {
  runs: Run[];
  change?: Change;
}

export function supported(run: Run): Ruling {
  return { verdict: "supported", detail: account(run), runs: [run] };
}

export function unknown(detail: string, ...runs: Run[]): Ruling {
  return { verdict: "unknown", detail, runs };
}

export function unsupported(reason: Reason, detail: string, ...runs: Run[]): Ruling {
  return { verdict: "unsupported", reason, detail, runs };
}

/** Rules by a run's own outcome. */
export function asItEnded(run: Run): Ruling {
  const { outcome } = run;
  if (outcome.state === "passed") return supported(run);
  return outcome.state === "bad" ? unsupported(outcome.reason, account(run), run) : unknown(account(run), run);
}

export function stale(run: Run, change: Change, root: string): Ruling {
  const during =
    change.entry !== run.entry && run.entry.background && change.at < (run.entry.end ?? Number.POSITIVE_INFINITY);
  const detail = `${named(run)} last ran${when(run.at)}, and ${changed(change, root)} changed ${during ? "while it ran" : "after that"}${later(change.at, run.at)}.`;
  return { ...unsupported("stale", detail, run), change };
}

export function account(run: Run): string {
  return `${named(run)}${when(run.at)} ${run.outcome.says}.`;
}

export function named(run: Pick<Run, "part">): string {
  return quoted(run.part.invocation.text);
}

export function quoted(command: string): string {
  return `\`${clip(oneLine(command), MAX_COMMAND)}\``;
}

export function changed({ path, how, entry }: Change, root: string): string {
  const isTree = how === "tree" || how === "stash" || how === "unstash";
  return isTree && isInside(path, root) && entry.type === "run"
    ? `the working tree (\`${entry.command}\`)`
    : relativeTo(root, path);
}

export function timelineOf({ runs, change }: Ruling, root: string): Moment[] {
  const moments: Moment[] = runs.map(({ part, at, entry, outcome }) => ({
    type: "run",
    what: part.invocation.text,
    at: Math.floor(at),
    line: entry.line,
    outcome: outcome.says,
  }));
  if (change)
    moments.push({ type: "change", what: changed(change, root), at: Math.floor(change.at), line: change.entry.line });
  return moments.sort((a, b) => a.at - b.at);
}

/** With the date, since a session may be resumed or audited on another day. */
function when(at: number): string {
  const moment = momentOf(at);
  return moment ? ` at ${moment.day} ${moment.time} UTC` : "";
}

function later(at: number, earlier: number): string {
  const moment = momentOf(at);
  if (!moment) return "";
  return moment.day === momentOf(earlier)?.day ? `, at ${moment.time}` : `,${when(at)}`;
}

/** A record without times has only an order. */
function momentOf(at: number): { day: string; time: string } | undefined {
  if (at < 1e9 || at > 8e15) return undefined;
  const [day = "", time = ""] = new Date(at).toISOString().split("T");
  return { day, time: time.slice(0, 8) };
}
