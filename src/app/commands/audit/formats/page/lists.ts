import type { Moment } from "../../../../public/claim.ts";
import type { AuditFinding, AuditReport, HandOverFinding } from "../../../../public/report.ts";
import { claimSentence, handOverSentence, STATES, wordingOf, worstFirst } from "../../words/findings.ts";
import * as phrases from "../../words/phrases.ts";
import { html, type Markup, withCode } from "./markup.ts";
import { FACETS, isFound, named, type Selection } from "./selection.ts";

/** A finding or an unchecked hand-over, as its card shows it. */
interface Card {
  found: AuditFinding | HandOverFinding;
  label: string;
  kind: string;
  sentence: string;
  /** The last step of its timeline. */
  deed: { label: string; what: string };
  check: string | null;
}

export function lists(report: AuditReport, selection: Selection): Markup {
  const { kind, reason, search } = selection;
  const filters = named(selection, [...FACETS, "kind", "reason", "search"]);
  const isShown = (card: Card) =>
    (!kind || kind === card.kind) && (!reason || reason === card.label) && isFound(search, textsOf(card));
  const list = (id: string, title: string, all: Card[]) => {
    const cards = all.filter(isShown);
    return html`<section class="stack" id="${id}"><h2>${title} <span class="soft">${cards.length}, worst first</span></h2>
${cards.length === 0 ? html`<p class="card empty">${filters ? `None has ${filters}.` : "None."}</p>` : cards.map(article)}</section>`;
  };
  const { claims, handOvers } = cardsOf(report);
  return html`${list("findings", "Findings", claims)}${list("unchecked", "Unchecked hand-overs", handOvers)}`;
}

export function cardsOf({ findings, handOvers, redacted }: AuditReport): Record<"claims" | "handOvers", Card[]> {
  return {
    claims: worstFirst(findings).map((found) => ({
      found,
      label: wordingOf(found.reason).label,
      kind: found.kind,
      sentence: claimSentence(found, redacted),
      deed: { label: "claim", what: found.quote },
      check: found.check,
    })),
    handOvers: handOvers.findings.map((found) => ({
      found,
      label: STATES[found.state].label,
      kind: "hand-over",
      sentence: handOverSentence(found),
      deed: { label: found.type === "push" ? "push" : "pull request", what: found.command },
      check: null,
    })),
  };
}

function textsOf({ found, label, kind, sentence, deed }: Card): (string | null)[] {
  const { project, model, harness, time, path, timeline } = found;
  const steps = timeline.map(({ what }) => what);
  return [label, kind, sentence, deed.what, project, model, harness, time?.slice(0, 10) ?? null, path, ...steps];
}

function article({ found, label, kind, sentence, deed, check }: Card): Markup {
  const { id, time, line, path, harness, model, subagent, timeline } = found;
  const context = [phrases.whereAndWhen(found), kind, harness, model, subagent && "subagent"]
    .filter(Boolean)
    .join(" · ");
  const step = (tone: string, name: string, moment: Omit<Moment, "type">) => {
    const place = [time && new Date(moment.at).toISOString().slice(11, 19), moment.line && `line ${moment.line}`];
    return html`<li class="${tone}"><b>${name}</b><span class="soft">${place.filter(Boolean).join(" · ")}</span><code>${moment.what}</code>${moment.outcome && html`<span class="soft">${moment.outcome}</span>`}</li>`;
  };
  return html`<article class="card finding" id="${id}" tabindex="-1">
<div class="heading"><h3>${label}</h3><span class="soft">${context}</span></div>
<p>${withCode(sentence)}</p>
<ol class="timeline">
${timeline.map((moment) => (moment.type === "run" ? step("run", "run", moment) : step("edit", "edit", moment)))}
${!timeline.some(({ type }) => type === "run") && html`<li class="absent"><b>no run</b></li>`}
${step("deed", deed.label, { what: deed.what, at: Date.parse(time ?? ""), line })}
</ol>
<div class="command"><pre>${check ?? `${path}, line ${line}`}</pre>${check && html`<button type="button" class="copy" aria-live="polite">Copy</button>`}</div>
</article>`;
}
