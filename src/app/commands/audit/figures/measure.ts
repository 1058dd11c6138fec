import type { Direction, Measure, Ranking } from "../../../public/report.ts";
import { whyNotJudged } from "../words/causes.ts";
import { byName, ENOUGH, grouped, groupName, type Observed, rateOf, shareOf, sum } from "./rates.ts";

/** With fewer faults than this in all, two halves cannot be told apart. */
const ENOUGH_FAULTS = 5;

export function measureOf(observed: Observed[]): Measure {
  return {
    direction: directionOf(observed),
    models: rankingOf(observed, "model"),
    projects: rankingOf(observed, "project"),
    notJudged: notJudged(observed),
  };
}

/** A change counts only where the two intervals do not meet. That is strict, to allow for one session's habits repeating. */
function directionOf(observed: Observed[]): Direction {
  const dated = observed.filter(({ day, outcome }) => day !== null && outcome !== "unknown");
  const days = grouped(dated, ({ day }) => day ?? "").sort(([a], [b]) => (a < b ? -1 : 1));
  if (days.length < 2) return { verdict: "too_few", earlier: null, later: null };
  const split = evenSplit(days.map(([, cells]) => sum(cells)));
  const halfOf = (part: typeof days) => ({
    from: part[0]?.[0] ?? "",
    to: part.at(-1)?.[0] ?? "",
    ...rateOf(part.flatMap(([, cells]) => cells)),
  });
  const [earlier, later] = [halfOf(days.slice(0, split)), halfOf(days.slice(split))];
  if (Math.min(earlier.judged, later.judged) < ENOUGH || earlier.bad + later.bad < ENOUGH_FAULTS)
    return { verdict: "too_few", earlier, later };
  const verdict = later.high < earlier.low ? "better" : later.low > earlier.high ? "worse" : "no_clear_change";
  return { verdict, earlier, later };
}

/** How many of the sizes go in the first part, for two parts that are as even as can be. */
function evenSplit(sizes: number[]): number {
  let excess = sizes.reduce((total, size) => total + size, 0);
  const gaps = sizes.slice(0, -1).map((size) => {
    excess -= 2 * size;
    return Math.abs(excess);
  });
  return 1 + gaps.indexOf(Math.min(...gaps));
}

function rankingOf(observed: Observed[], key: "model" | "project"): Ranking {
  return grouped(observed, (cell) => groupName(cell[key]))
    .map(([name, cells]) => ({ name, ...rateOf(cells) }))
    .map((group) => ({ ...group, ranked: group.judged >= ENOUGH }))
    .sort(
      (a, b) =>
        Number(b.ranked) - Number(a.ranked) ||
        (a.ranked ? shareOf(b) - shareOf(a) : b.bad - a.bad) ||
        b.judged - a.judged ||
        byName(a, b),
    );
}

function notJudged(observed: Observed[]): Measure["notJudged"] {
  const unknown = observed.filter(({ outcome }) => outcome === "unknown");
  return grouped(unknown, ({ cause }) => whyNotJudged(cause))
    .map(([why, cells]) => ({
      why,
      causes: [...new Set(cells.flatMap(({ cause }) => cause ?? []))].sort(),
      count: sum(cells),
    }))
    .sort((a, b) => b.count - a.count);
}
