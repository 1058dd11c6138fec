import type { Rate } from "../../../../public/report.ts";
import { ENOUGH, grouped, type Observed, rateOf, shareOf } from "../../figures/rates.ts";
import * as phrases from "../../words/phrases.ts";
import { html, type Interpolated, type Markup } from "./markup.ts";

const DAY = 86_400_000;
const MAX_PERIODS = 8;

interface Period extends Rate {
  from: string;
}

/** The rate in each period, with its interval. Built of text and boxes, so that it can be read aloud and reached by keyboard. */
export function chart(title: string, observed: Observed[]): Interpolated {
  const { days, periods } = periodsOf(observed.filter(({ day, outcome }) => day !== null && outcome !== "unknown"));
  if (periods.length === 0) return false;
  // A period with little in it has an interval so wide that it would flatten the rest.
  const reach = (period: Period) => (period.judged >= ENOUGH ? period.high : shareOf(period));
  const highest = Math.max(...periods.map(reach));
  const top = [0.02, 0.05, 0.1, 0.2, 0.5].find((step) => highest > 0 && highest <= step) ?? 1;
  return html`<section class="card"><h2>${title} <span class="soft">${days === 1 ? "by day" : `by ${days} days`}, with 95% intervals</span></h2>
<div class="chart"><div class="axis soft" aria-hidden="true"><span>${Math.round(100 * top)}%</span><span>0%</span></div><ol>${periods.map((period) => column(period, top))}</ol></div>
${periods.some(({ judged }) => judged > 0 && judged < ENOUGH) && html`<p class="soft">A hollow dot rests on fewer than ${ENOUGH}, and its interval may pass the top.</p>`}</section>`;
}

function column(period: Period, top: number): Markup {
  const { from, bad, judged, low, high } = period;
  const height = (share: number) => `${(100 * Math.min(1, share / top)).toFixed(1)}%`;
  const words = `From ${from}: ${judged === 0 ? "nothing judged" : phrases.rateWords(period)}`;
  return html`<li tabindex="0" class="${judged < ENOUGH && "few"}"><span class="plot">${judged > 0 && html`<i style="bottom:${height(low)};top:calc(100% - ${height(high)})"></i><b style="bottom:${height(shareOf(period))}"></b>`}</span><span aria-hidden="true">${judged > 0 ? `${bad}/${judged}` : "–"}</span><span class="soft" aria-hidden="true">${from.slice(5)}</span><span class="tip">${words}</span></li>`;
}

/** Periods of one length, in whole weeks once days are too many. */
function periodsOf(dated: Observed[]): { days: number; periods: Period[] } {
  const dayOf = ({ day }: Observed) => Date.parse(day ?? "") / DAY;
  const all = [...new Set(dated.map(dayOf))];
  if (all.length === 0) return { days: 1, periods: [] };
  const first = Math.min(...all);
  const span = Math.max(...all) - first + 1;
  const least = Math.ceil(span / MAX_PERIODS);
  const days = least <= 3 ? least : 7 * Math.ceil(least / 7);
  const members = new Map(grouped(dated, (cell) => Math.floor((dayOf(cell) - first) / days)));
  const periods = Array.from({ length: Math.ceil(span / days) }, (_, index) => ({
    from: new Date((first + index * days) * DAY).toISOString().slice(0, 10),
    ...rateOf(members.get(index) ?? []),
  }));
  return { days, periods };
}
