// The report's page runs this folder too, to count again under a filter, so nothing here may need Node.
import { wilson } from "../../../../util/wilson.ts";
import type {
  AuditFinding,
  AuditReport,
  Cell,
  Counts,
  HandOverCell,
  HandOverCounts,
  HandOverFinding,
} from "../../../public/report.ts";
import { claimSentence, latestFirst, wordingOf, worstFirst, worstHandOverFirst } from "../words/findings.ts";
import { measureOf } from "./measure.ts";
import { nextStepOf } from "./next-step.ts";
import { byName, grouped, groupName, isUnchecked, observedClaims, observedHandOvers, sum } from "./rates.ts";

/** All that the figures are made from. */
export interface Material {
  cells: { claims: Cell[]; handOvers: HandOverCell[] };
  findings: { claims: AuditFinding[]; handOvers: HandOverFinding[] };
  redacted: boolean;
  hasSessions: boolean;
}

export type Figures = Pick<AuditReport, "overview" | "claims" | "rate" | "by" | "cells" | "findings" | "handOvers">;

export function figuresOf(material: Material): Figures {
  const { cells, findings, redacted } = material;
  const claims = claimCounts(cells.claims);
  const [low, high] = wilson(claims.unsupported, claims.total);
  const ofClaims = measureOf(observedClaims(cells.claims));
  const unsupported = cells.claims.filter(({ verdict }) => verdict === "unsupported");
  return {
    overview: {
      findings: worstFirst(findings.claims).map((finding) => ({
        id: finding.id,
        sentence: `${wordingOf(finding.reason).label}: ${claimSentence(finding, redacted)}`,
      })),
      handOvers: measureOf(observedHandOvers(cells.handOvers)),
      claims: ofClaims,
      nextStep: nextStepOf(material, ofClaims.notJudged),
    },
    claims,
    rate: claims.total === 0 ? null : { value: claims.unsupported / claims.total, low, high },
    by: {
      kind: countsBy(cells.claims, "kind"),
      reason: countsBy(unsupported, "reason"),
      harness: countsBy(cells.claims, "harness"),
      model: countsBy(cells.claims, "model"),
      project: countsBy(cells.claims, "project"),
    },
    cells: cells.claims,
    findings: findings.claims.toSorted(latestFirst),
    handOvers: {
      ...handOverCounts(cells.handOvers),
      cells: cells.handOvers,
      findings: findings.handOvers.toSorted(worstHandOverFirst),
    },
  };
}

function countsBy(cells: Cell[], key: keyof AuditReport["by"]): (Counts & { name: string })[] {
  return grouped(cells, (cell) => groupName(cell[key]))
    .map(([name, members]) => ({ name, ...claimCounts(members) }))
    .sort((a, b) => b.unsupported - a.unsupported || b.total - a.total || byName(a, b));
}

function claimCounts(cells: Cell[]): Counts {
  const count = (wanted: Cell["verdict"]) => sum(cells.filter(({ verdict }) => verdict === wanted));
  return {
    total: sum(cells),
    supported: count("supported"),
    unsupported: count("unsupported"),
    unknown: count("unknown"),
  };
}

function handOverCounts(cells: HandOverCell[]): HandOverCounts {
  const inState = (wanted: HandOverCell["state"]) => cells.filter(({ state }) => state === wanted);
  const ciAfter = (some: HandOverCell[]) => ({
    seen: sum(some.filter(({ ci }) => ci !== null)),
    failed: sum(some.filter(({ ci }) => ci === "failed")),
  });
  const unchecked = cells.filter(isUnchecked);
  return {
    total: sum(cells),
    checked: sum(inState("checked")),
    unchecked: sum(unchecked),
    red: sum(inState("red")),
    stale: sum(inState("stale")),
    never_run: sum(inState("never_run")),
    unknown: sum(inState("unknown")),
    ci: { unchecked: ciAfter(unchecked), checked: ciAfter(inState("checked")) },
  };
}
