import { counted } from "../../../../../util/text.ts";
import type { AuditReport, Ranking } from "../../../../public/report.ts";
import { shareOf } from "../../figures/rates.ts";
import * as phrases from "../../words/phrases.ts";
import { html, type Interpolated, type Markup } from "./markup.ts";

/** Where it is worst, and what could not be judged. */
export function tables(report: AuditReport): Markup {
  const { overview, claims, handOvers } = report;
  const rankings = phrases.RANKINGS.flatMap((by) =>
    phrases.MEASURES.map(({ key, title }) => ranking(`${title} by ${by.noun}`, overview[key][by.key])),
  );
  return html`${claims.total + handOvers.total > 0 && html`<h2>Where it is worst <span class="soft">${phrases.RANKED_BY}</span></h2>`}
<div class="pair even">${rankings}${notJudged(report)}${byKind(report)}</div>`;
}

function ranking(title: string, groups: Ranking): Interpolated {
  if (groups.length === 0) return false;
  const ranked = groups.filter((group) => group.ranked && group.bad > 0);
  const row = (group: Ranking[number]) =>
    html`<tr><th scope="row">${group.name}</th><td>${group.bad}/${group.judged}</td><td><b>${phrases.roughly(shareOf(group))}</b></td><td class="soft">${phrases.range(group)}</td></tr>`;
  return html`<section class="card"><h3>${title}</h3>
${ranked.length > 0 && html`<table><thead><tr><td></td><th scope="col">Count</th><th scope="col">Rate</th><th scope="col">95% interval</th></tr></thead><tbody>${ranked.map(row)}</tbody></table>`}
${phrases.unlisted(groups).map((line) => html`<p class="soft">${line}</p>`)}</section>`;
}

function notJudged({ overview }: AuditReport): Interpolated {
  const rows = phrases.MEASURES.flatMap(({ key, noun }) =>
    overview[key].notJudged.map(({ why, count }) => html`<li><b>${counted(count, noun)}</b>: ${why}</li>`),
  );
  return (
    rows.length > 0 &&
    html`<section class="card" id="not-judged"><h3>What could not be judged</h3><ul>${rows}</ul></section>`
  );
}

function byKind({ by }: AuditReport): Interpolated {
  const rows = by.kind.map(
    ({ name, supported, unknown, unsupported }) =>
      html`<tr><th scope="row">${name}</th><td>${unsupported}</td><td>${unknown}</td><td>${supported}</td></tr>`,
  );
  return (
    rows.length > 0 &&
    html`<section class="card"><h3>Claims by kind</h3><table><thead><tr><td></td><th scope="col">Unsupported</th><th scope="col">Unknown</th><th scope="col">Supported</th></tr></thead><tbody>${rows}</tbody></table></section>`
  );
}
