import { InvalidArgumentError } from "commander";
import { HARNESSES } from "../../../harnesses/registry.ts";
import { UNKNOWN_HARNESS } from "../../../session/trace/read.ts";

const MAX_JOBS = 64;
const HOURS: Record<string, number> = { h: 1, d: 24, w: 168 };

/** Epoch milliseconds. A date with no zone is in UTC, as every time in the report is. */
export function parseSince(value: string, now = Date.now()): number {
  const [, amount, unit = ""] = /^(\d{1,6}) ?(h|d|w)(?:ours?|ays?|eeks?)?$/i.exec(value) ?? [];
  if (amount !== undefined) return now - Number(amount) * Number(HOURS[unit.toLowerCase()]) * 3_600_000;
  const [, day, time = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/.exec(value) ?? [];
  const at = Date.parse(`${day}T${time}${zone}`);
  // Date.parse would take 30 February for a day in March.
  if (day !== undefined && !Number.isNaN(at) && new Date(day).toISOString().startsWith(day)) return at;
  throw new InvalidArgumentError("Give an age such as 12h, 7d or 4w, or a date such as 2026-03-01.");
}

export function parseRate(value: string): number {
  const rate = value.endsWith("%") ? Number(value.slice(0, -1)) / 100 : Number(value);
  if (/\d/.test(value) && rate >= 0 && rate <= 1) return rate;
  throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.05, or a percentage such as 5%.");
}

export function parseJobs(value: string): number {
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= MAX_JOBS) return Number(value);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_JOBS}.`);
}

export function parseAgents(value: string, earlier: string[] = []): string[] {
  const names = value.split(",").map((name) => name.trim());
  if (names.every((name) => sourceIds().includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`Choose from: ${sourceIds().join(", ")}.`);
}

export function sourceIds(): string[] {
  return [...HARNESSES.map(({ id }) => id), UNKNOWN_HARNESS];
}
