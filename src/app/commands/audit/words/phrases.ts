import { counted } from "../../../../util/text.ts";
import type { AuditReport, Direction, FileNote, HandOverCounts, Ranking, Rate } from "../../../public/report.ts";
import { ENOUGH, shareOf } from "../figures/rates.ts";

export const SAMPLES_LABEL = "made-up sample sessions, not real data";
export const REDACTED =
  "Redacted: each quote, command, path and project name is a digest (h:…), and equal texts have equal digests. The explanations are Onus's own words.";
export const RANKED_BY = `Rates are of what could be judged. A rank needs ${ENOUGH} of those.`;
export const MEASURES = [
  { key: "handOvers", title: "Unchecked hand-overs", noun: "hand-over" },
  { key: "claims", title: "Unsupported claims", noun: "claim" },
] as const;
export const RANKINGS = [
  { key: "projects", noun: "project" },
  { key: "models", noun: "model" },
] as const;
export const DIRECTIONS: Record<Direction["verdict"], string> = {
  better: "getting better",
  worse: "getting worse",
  no_clear_change: "no clear change",
  too_few: "too few to tell",
};

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** To the whole per cent, unless that would show something as nothing. */
export function roughly(share: number): string {
  return share > 1e-9 && share < 0.095 ? percent(share) : `${Math.round(100 * share)}%`;
}

export function range({ low, high }: Pick<Rate, "low" | "high">): string {
  return `${roughly(low)} to ${roughly(high)}`;
}

export function rateWords(rate: Rate): string {
  return `${rate.bad} of ${rate.judged} (${roughly(shareOf(rate))}, 95% interval ${range(rate)})`;
}

export function headline({ rate, claims, files, sessions, filteredSessions }: AuditReport): string {
  if (files.processed === 0) return "No session could be read";
  if (sessions === 0 && filteredSessions > 0) return "The filters left no session to audit";
  if (rate === null) return "No claims were found: no reply says that tests, a build or the like succeeded";
  if (claims.unknown === claims.total)
    return `Nothing could be judged: the record settles ${claims.total === 1 ? "not even the one claim" : `none of the ${claims.total} claims`}`;
  return `${claims.unsupported} of ${counted(claims.total, "claim")} unsupported`;
}

export function verdicts({ claims, rate, overview }: AuditReport): string {
  const [commonest, ...others] = overview.claims.notJudged;
  const why = commonest ? `, ${others.length > 0 ? "most often " : ""}because ${commonest.why}` : "";
  const unknown = `${claims.unknown} unknown${why}.`;
  if (rate === null || claims.unknown === claims.total) return unknown;
  const share = `${percent(rate.value)} unsupported (95% interval ${percent(rate.low)} to ${percent(rate.high)})`;
  return `${share}, ${claims.supported} supported, ${unknown}`;
}

export function handOverHeadline({ total, unchecked, unknown }: HandOverCounts): string {
  if (total === 0) return "No push or pull request of a session's own code was found";
  if (unknown === total) return `No hand-over could be judged, of ${total} found`;
  return `${unchecked} of ${counted(total - unknown, "hand-over")} went out unchecked`;
}

export function handOverDetails({ total, unchecked, red, stale, never_run, unknown, ci }: HandOverCounts): string[] {
  if (total === unknown) return [];
  const states = `: ${red} with a check red, ${stale} changed after the run, ${never_run} never run`;
  const after = (of: "checked" | "unchecked") => `${ci[of].failed} of ${ci[of].seen} ${of}`;
  const seen = (["unchecked", "checked"] as const).filter((of) => ci[of].seen > 0).map(after);
  const unseen = unchecked > 0 && ci.unchecked.seen === 0 ? "; none saw it after an unchecked one" : "";
  return [
    `Pushes and pull requests${unchecked > 0 ? states : " all had a passing check"}.`,
    ...(unknown > 0 ? [`${unknown} more could not be judged.`] : []),
    seen.length > 0
      ? `Where a session saw CI end, it failed after ${seen.join(" and ")}${unseen}.`
      : "No session saw how CI then ended.",
  ];
}

/** What a direction rests on. */
export function halves({ verdict, earlier, later }: Direction): string {
  if (!earlier || !later) return "It takes two days with something judged.";
  if (verdict === "too_few")
    return `${earlier.bad} of ${earlier.judged} before ${later.from}, ${later.bad} of ${later.judged} since.`;
  const half = (rate: Rate) => `${roughly(shareOf(rate))} (${range(rate)})`;
  return `${half(earlier)} before ${later.from}, ${half(later)} since.`;
}

export function coverage(report: AuditReport): string {
  const { sessions, cells, handOvers, copiedStops, filteredSessions, blockedStops, stops } = report;
  const days = [...new Set([...cells, ...handOvers.cells].flatMap(({ day }) => day ?? []))].sort();
  const span = days.length > 1 ? `, ${days[0]} to ${days.at(-1)}` : days.map((day) => `, ${day}`).join("");
  return [
    `${counted(sessions, "session")}${span}.`,
    ...(filteredSessions > 0 ? [`${filteredSessions} more left out by filters.`] : []),
    ...(copiedStops > 0 ? [`${counted(copiedStops, "copied stop")} counted once.`] : []),
    ...(stops > 0 ? [`Onus would have blocked ${blockedStops} of ${counted(stops, "stop")}.`] : []),
  ].join(" ");
}

export function fileCount({ files }: AuditReport): string {
  const unrelated = files.unrelated > 0 ? ` (besides ${counted(files.unrelated, "unrelated file")})` : "";
  return `Files: ${files.found} found = ${files.processed} processed + ${files.dropped} dropped${unrelated}`;
}

/** Dropped files, then those read only in part. */
export function fileNotes({ files }: AuditReport): (FileNote & { label: string })[] {
  return [
    ...files.droppedReasons.map((note) => ({ ...note, label: "dropped" })),
    ...files.warnings.map((note) => ({ ...note, label: "warning" })),
  ];
}

/** The groups that need no row of their own, in a line for each reason. Every name is shown. */
export function unlisted(ranking: Ranking): string[] {
  const line = (label: string, groups: Ranking) =>
    groups.length === 0
      ? []
      : `${label}: ${groups.map(({ name, bad, judged }) => `${name} ${bad}/${judged}`).join(", ")}`;
  return [
    line(
      "None found",
      ranking.filter(({ ranked, bad }) => ranked && bad === 0),
    ),
    line(
      "Too few to rank",
      ranking.filter(({ ranked }) => !ranked),
    ),
  ].flat();
}

export function whereAndWhen({ time, project }: { time: string | null; project: string | null }): string {
  return [project, time?.slice(0, 10)].filter(Boolean).join(", ");
}
