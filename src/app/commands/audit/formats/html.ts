import { createHash } from "node:crypto";
import { isRealTime } from "../../../../session/replay.ts";
import { counted, printable } from "../../../../util/text.ts";
import type { AuditFinding, AuditReport, Cell } from "../../../public/report.ts";
import { groupName } from "../tally.ts";
import pageScript from "./page.browser.js" with { type: "text" };
import style from "./page.css" with { type: "text" };
import * as phrases from "./phrases.ts";

/** Text that `html` has built, and that is therefore not escaped again. */
class Markup {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }
}

type Interpolated = Markup | string | number | false | null | undefined | Interpolated[];

/** One page that needs no other file, and whose policy lets it load nothing and run only its own script. */
export function asHtml(report: AuditReport): string {
  const script = pageScript.replaceAll("\r\n", "\n");
  const scriptHash = createHash("sha256").update(script).digest("base64");
  const cells = report.cells.map((cell) => ({ ...cell, ...facets(cell) }));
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
<main>
${summary(report)}
${report.claims.total > 0 && details(report)}
${files(report)}
<footer>“Supported” means that a run on record backs the claim, not that the code is right. “Unknown” means that the record cannot tell.</footer>
</main>
<script type="application/json" id="cells">${new Markup(JSON.stringify(cells).replaceAll("<", "\\u003c"))}</script>
${report.claims.total > 0 && html`<script type="module">${new Markup(script)}</script>`}
</body>
</html>`.text;
}

function summary(report: AuditReport): Markup {
  const { rate, claims } = report;
  const figure = (value: string | number, label: string, tone = "") =>
    html`<div class="figure ${tone}"><b>${value}</b><span>${label}</span></div>`;
  return html`<header>
<h1>Onus audit</h1>
${report.demo && html`<span class="badge">${phrases.SAMPLES_LABEL}</span>`}
${report.redacted && html`<span class="badge">redacted</span>`}
</header>
<section class="card summary">
<div class="lead">${
    rate
      ? html`<b id="rate">${phrases.percent(rate.value)}</b><p>of claims were unsupported<br><span class="soft">${claims.unsupported} of ${claims.total}, ${phrases.interval(rate)}</span></p>`
      : html`<p>${phrases.headline(report)}</p>`
  }</div>
<div class="figures">
${figure(claims.unsupported, "unsupported", "unsupported")}${figure(claims.unknown, "unknown", "unknown")}${figure(claims.supported, "supported", "supported")}
${figure(report.blockedStops, `of ${counted(report.stops, "stop")} would be blocked`)}
</div>
<p class="soft scope">${phrases.coverage(report)} ${phrases.fileCount(report)}.</p>
</section>`;
}

function details({ by, findings }: AuditReport): Markup {
  const choices = phrases.GROUPINGS.map(
    ([key, label]) =>
      html`<label>${label}<select name="${key}"><option value="">All</option>${by[key].map(({ name }) => html`<option value="${name}">${name}</option>`)}</select></label>`,
  );
  return html`<noscript><p>The filters, the chart and the tables need JavaScript.</p></noscript>
<form id="filters" aria-label="Filters">${choices}<button type="reset">Clear</button></form>
<section class="card">
<div class="heading"><h2>Trend</h2><span id="selection" class="soft" aria-live="polite"></span></div>
<svg id="trend" role="img" aria-label="The unsupported rate, and claims by verdict, over time"></svg>
<p class="legend soft"><span class="unsupported">unsupported</span><span class="unknown">unknown</span><span class="supported">supported</span><span id="period"></span></p>
</section>
<div class="tables">${phrases.GROUPINGS.map(([key]) => html`<section class="card"><h2>By ${key}</h2><table data-by="${key}"></table></section>`)}</div>
<div class="heading"><h2>Findings <span id="shown" class="soft">${findings.length}</span></h2><input id="search" type="search" placeholder="Search findings" aria-label="Search findings"></div>
${findings.map(finding)}`;
}

function finding(found: AuditFinding): Markup {
  const { quote, kind, reason, detail, timeline, time, line, check, path, harness, model, subagent } = found;
  const moment = (type: string, what: string, at: number, where: number | undefined, outcome?: string) =>
    html`<li class="${type}"><b>${type}</b><span class="soft">${[isRealTime(at) && new Date(at).toISOString().slice(11, 19), where && `line ${where}`].filter(Boolean).join(" · ")}</span><code>${what}</code>${outcome && html`<span class="soft">${outcome}</span>`}</li>`;
  const context = [phrases.whereAndWhen(found), harness, model, subagent && "subagent"].filter(Boolean).join(" · ");
  return html`<article class="card finding"${Object.entries(facets(found)).map(([key, name]) => html` data-${key}="${name}"`)}>
<div class="heading"><h3>“${quote}”</h3><span><span class="badge">${kind}</span> <span class="badge unsupported">${reason}</span></span></div>
<p class="soft">${context}</p>
<p>${detail.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}</p>
<ol class="timeline">
${!timeline.some(({ type }) => type === "run") && html`<li class="absent"><b>no run</b><span class="soft">none on record</span></li>`}
${timeline.map((step) => moment(step.type === "run" ? "run" : "edit", step.what, step.at, step.line, step.outcome))}
${moment("claim", quote, Date.parse(time ?? ""), line)}
</ol>
<pre>${check ?? `${path}, line ${line}`}</pre>
</article>
`;
}

function files(report: AuditReport): Interpolated {
  const notes = phrases.fileNotes(report);
  return (
    notes.length > 0 &&
    html`<section class="card"><h2>Files not read in full</h2><ul>${notes.map(({ label, path, reason }) => html`<li><span class="badge">${label}</span> <code>${path}</code> ${reason}</li>`)}</ul></section>`
  );
}

/** Spelled as the filters' options are. */
function facets(of: Pick<Cell, keyof AuditReport["by"]>): Record<string, string> {
  return Object.fromEntries(phrases.GROUPINGS.map(([key]) => [key, printable(groupName(of[key]))]));
}

function html(parts: TemplateStringsArray, ...values: Interpolated[]): Markup {
  return new Markup(parts.map((part, index) => part + escaped(values[index])).join(""));
}

function escaped(value: Interpolated): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(escaped).join("");
  if (value === false || value === null || value === undefined) return "";
  return printable(String(value)).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
