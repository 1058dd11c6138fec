import { wilson } from "../../../../util/wilson.ts";
import type { Cell, HandOverCell, HandOverRow, Rate } from "../../../public/report.ts";

/** A cell of either kind, as the figures see it. */
export interface Observed extends Pick<Cell, "day" | "model" | "project" | "cause" | "count"> {
  outcome: "bad" | "good" | "unknown";
}

/** With fewer than this judged, a rate is neither ranked nor compared. */
export const ENOUGH = 10;

export function observedClaims(cells: Cell[]): Observed[] {
  const outcomes = { unsupported: "bad", supported: "good", unknown: "unknown" } as const;
  return cells.map((cell) => ({ ...cell, outcome: outcomes[cell.verdict] }));
}

export function observedHandOvers(cells: HandOverCell[]): Observed[] {
  return cells.map((cell) => ({
    ...cell,
    outcome: isUnchecked(cell) ? "bad" : cell.state === "checked" ? "good" : "unknown",
  }));
}

export function isUnchecked({ state }: Pick<HandOverRow, "state">): boolean {
  return state !== "checked" && state !== "unknown";
}

/** Leaves out what is unknown, so that seeing less never looks like doing better. */
export function rateOf(observed: Observed[]): Rate {
  const bad = sum(observed.filter(({ outcome }) => outcome === "bad"));
  const judged = sum(observed.filter(({ outcome }) => outcome !== "unknown"));
  const [low, high] = wilson(bad, judged);
  return { bad, judged, low, high };
}

export function shareOf({ bad, judged }: Rate): number {
  return judged === 0 ? 0 : bad / judged;
}

export function sum(cells: { count: number }[]): number {
  return cells.reduce((total, { count }) => total + count, 0);
}

export function grouped<Item, Key>(items: Item[], keyOf: (item: Item) => Key): [Key, Item[]][] {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return [...groups];
}

export function groupName(value: string | null): string {
  return value ?? "(not recorded)";
}

export function byName(a: { name: string }, b: { name: string }): number {
  return a.name < b.name ? -1 : 1;
}
