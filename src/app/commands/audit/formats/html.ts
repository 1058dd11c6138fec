import { createHash } from "node:crypto";
import { printable } from "../../../../util/text.ts";
import type { AuditReport } from "../../../public/report.ts";
import * as phrases from "../words/phrases.ts";
import { cardsOf, lists } from "./page/lists.ts";
import { html, type Interpolated, Markup } from "./page/markup.ts";
import { overview } from "./page/overview.ts";
import script from "./page/page.browser.js" with { type: "text" };
import style from "./page/page.css" with { type: "text" };
import { FACETS, optionOf } from "./page/selection.ts";
import { tables } from "./page/tables.ts";

/** One page that needs no other file, and whose policy lets it load nothing and run only its own script. */
export function asHtml(report: AuditReport): string {
  const scriptHash = createHash("sha256").update(script).digest("base64");
  const hasContent = report.claims.total + report.handOvers.total > 0;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${new Markup(scriptHash)}'">
<title>Onus audit</title>
<style>${new Markup(style)}</style>
</head>
<body>
<main class="stack">
<header class="heading">
<h1>Onus audit ${report.demo && html`<span class="badge">${phrases.SAMPLES_LABEL}</span>`}</h1>
${hasContent && filters(report)}
</header>
${report.redacted && html`<p class="soft">${phrases.REDACTED}</p>`}
<div id="overview" class="stack">${overview(report, {})}</div>
${hasContent && html`<div id="tables" class="stack">${tables(report)}</div>${listFilters(report)}<div id="lists" class="stack">${lists(report, {})}</div>`}
${account(report)}
</main>
${hasContent && html`<script type="application/json" id="report">${new Markup(printable(JSON.stringify(report)).replaceAll("<", "\\u003c"))}</script><script type="module">${new Markup(script)}</script>`}
</body>
</html>`.text;
}

function filters({ cells, handOvers }: AuditReport): Markup {
  const all = [...cells, ...handOvers.cells];
  const selects = FACETS.map((key) => select(key, all.map((cell) => optionOf(cell[key])).sort()));
  return html`<form id="filters" class="controls" autocomplete="off" aria-label="Filters">${selects}<button type="reset">Clear</button></form>`;
}

function listFilters(report: AuditReport): Markup {
  const cards = Object.values(cardsOf(report)).flat();
  return html`<div class="controls" role="search">
<label class="wide">search the lists<input name="search" type="search" form="filters" autocomplete="off"></label>
${select(
  "kind",
  cards.map(({ kind }) => kind),
)}${select(
  "reason",
  cards.map(({ label }) => label),
)}
<button type="reset" form="filters">Clear</button><span id="status" class="soft" role="status"></span></div>`;
}

function select(name: string, options: string[]): Markup {
  return html`<label>${name}<select name="${name}" form="filters" autocomplete="off"><option value="">All</option>${[...new Set(options)].map((option) => html`<option value="${option}">${option}</option>`)}</select></label>`;
}

function account(report: AuditReport): Interpolated {
  const notes = phrases.fileNotes(report);
  return html`<footer class="card"><h2>What was read <span class="soft">in all, whatever the filters</span></h2>
<p>${phrases.coverage(report)} ${phrases.fileCount(report)}.</p>
${notes.length > 0 && html`<ul>${notes.map(({ label, path, reason }) => html`<li>${label}: <code>${path}</code>: ${reason}</li>`)}</ul>`}
<p class="soft">A hand-over is a push or a new pull request that carried the session's code. “Supported” and “checked” mean that a run on record passed, not that the code is right. “Unknown” means that the record cannot tell. Times are UTC.</p></footer>`;
}
