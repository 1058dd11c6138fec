import type { AuditReport } from "../../../../public/report.ts";
import { observedClaims, observedHandOvers } from "../../figures/rates.ts";
import { claimSentence, wordingOf, worstFirst } from "../../words/findings.ts";
import * as phrases from "../../words/phrases.ts";
import { chart } from "./chart.ts";
import { html, type Markup, withCode } from "./markup.ts";
import { FACETS, named, type Selection } from "./selection.ts";

const WORST_FINDINGS = 3;

/** The first screen. `report` is already narrowed by `selection`. */
export function overview(report: AuditReport, selection: Selection): Markup {
  const filters = named(selection, FACETS);
  const isEmpty = report.claims.total + report.handOvers.total === 0;
  if (filters && isEmpty) return html`<p class="card empty">No claim or hand-over has ${filters}.</p>`;
  const next = html`<section class="card next"><h2>Next</h2><p>${withCode(report.overview.nextStep.sentence)}</p></section>`;
  if (isEmpty)
    return html`<section class="card"><h2>${phrases.headline(report)}</h2>${report.sessions > 0 && html`<p>${phrases.handOverHeadline(report.handOvers)}.</p>`}</section>${next}`;
  return html`${filters && html`<p id="selected">Only ${filters}.</p>`}<div class="pair">${claims(report)}<div class="stack">${handOvers(report)}${direction(report)}</div></div>${next}${trends(report)}`;
}

function claims(report: AuditReport): Markup {
  const { findings, redacted } = report;
  const worst = worstFirst(findings).slice(0, WORST_FINDINGS);
  return html`<section class="card stack" id="claims"><h2>${phrases.headline(report)}</h2>
${worst.length > 0 && html`<ol class="worst">${worst.map((one) => html`<li><a href="#${one.id}">${wordingOf(one.reason).label}</a> <span class="soft">${phrases.whereAndWhen(one)}</span><p>${withCode(claimSentence(one, redacted))}</p></li>`)}</ol>`}
${report.claims.total > 0 && html`<p class="soft">${phrases.verdicts(report)} ${findings.length > worst.length && html`<a href="#findings">All ${findings.length} findings</a>`}</p>`}
</section>`;
}

function handOvers({ handOvers: counts }: AuditReport): Markup {
  return html`<section class="card" id="hand-overs"><h2>${phrases.handOverHeadline(counts)}</h2>
<p>${phrases.handOverDetails(counts).join(" ")} ${counts.unchecked > 0 && html`<a href="#unchecked">See them</a>`}</p></section>`;
}

function direction({ overview }: AuditReport): Markup {
  const lines = phrases.MEASURES.map(({ key, title }) => {
    const { direction } = overview[key];
    return html`<p>${title}: <b class="${direction.verdict}">${phrases.DIRECTIONS[direction.verdict]}</b><br><span class="soft">${phrases.halves(direction)}</span></p>`;
  });
  return html`<section class="card" id="direction"><h2>Direction <span class="soft">with 95% intervals</span></h2>${lines}</section>`;
}

function trends({ cells, handOvers }: AuditReport): Markup {
  const observed = { claims: observedClaims(cells), handOvers: observedHandOvers(handOvers.cells) };
  return html`<div class="pair even">${phrases.MEASURES.map(({ key, title }) => chart(title, observed[key]))}</div>`;
}
