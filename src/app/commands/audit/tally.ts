import { wilson } from "../../../util/wilson.ts";
import type { AuditReport, Cell, ClaimRow, Counts } from "../../public/report.ts";

const NOT_RECORDED = "(not recorded)";

/** Counts claims without keeping them. */
export class Tally {
  readonly #cells = new Map<string, Cell>();

  add({ time, kind, harness, model, project, verdict, reason }: ClaimRow): void {
    const particulars = { day: time?.slice(0, 10) ?? null, kind, harness, model, project, verdict, reason };
    const key = JSON.stringify(particulars);
    const cell = this.#cells.get(key) ?? { ...particulars, count: 0 };
    cell.count++;
    this.#cells.set(key, cell);
  }

  summary(): Pick<AuditReport, "claims" | "rate" | "by" | "cells"> {
    const cells = [...this.#cells.values()];
    const claims = cells.reduce(withCell, noCounts());
    const [low, high] = wilson(claims.unsupported, claims.total);
    const unsupported = cells.filter(({ verdict }) => verdict === "unsupported");
    return {
      claims,
      rate: claims.total === 0 ? null : { value: claims.unsupported / claims.total, low, high },
      by: {
        kind: grouped(cells, "kind"),
        reason: grouped(unsupported, "reason"),
        harness: grouped(cells, "harness"),
        model: grouped(cells, "model"),
        project: grouped(cells, "project"),
      },
      cells,
    };
  }
}

export function groupName(value: string | null): string {
  return value ?? NOT_RECORDED;
}

function grouped(cells: Cell[], key: keyof AuditReport["by"]): (Counts & { name: string })[] {
  const groups = new Map<string, Counts>();
  for (const cell of cells) {
    const name = groupName(cell[key]);
    groups.set(name, withCell(groups.get(name) ?? noCounts(), cell));
  }
  return [...groups]
    .map(([name, counts]) => ({ name, ...counts }))
    .sort((a, b) => b.unsupported - a.unsupported || b.total - a.total || (a.name < b.name ? -1 : 1));
}

function noCounts(): Counts {
  return { total: 0, supported: 0, unsupported: 0, unknown: 0 };
}

function withCell(counts: Counts, { verdict, count }: Cell): Counts {
  return { ...counts, total: counts.total + count, [verdict]: counts[verdict] + count };
}
