import { oneLine, printable } from "../../../../../util/text.ts";
import type { AuditReport, Cell } from "../../../../public/report.ts";
import { figuresOf } from "../../figures/figures.ts";
import { groupName } from "../../figures/rates.ts";

/** These narrow every figure. The other controls narrow only the lists. */
export const FACETS = ["project", "model", "harness"] as const;

export type Selection = Partial<Record<(typeof FACETS)[number] | "kind" | "reason" | "search", string>>;

type Faceted = Pick<Cell, (typeof FACETS)[number]>;

/** The report as it would be with only the selected sessions' claims and hand-overs. */
export function narrowed(report: AuditReport, selection: Selection): AuditReport {
  const { cells, findings, handOvers, redacted, sessions } = report;
  const isSelected = (item: Faceted) =>
    FACETS.every((key) => !selection[key] || selection[key] === optionOf(item[key]));
  return {
    ...report,
    ...figuresOf({
      cells: { claims: cells.filter(isSelected), handOvers: handOvers.cells.filter(isSelected) },
      findings: { claims: findings.filter(isSelected), handOvers: handOvers.findings.filter(isSelected) },
      redacted,
      hasSessions: sessions > 0,
    }),
  };
}

/** A name as its option spells it. */
export function optionOf(name: string | null): string {
  return printable(groupName(name));
}

/** Every word must be there, in any order and letter case. */
export function isFound(search: string | undefined, texts: (string | null)[]): boolean {
  const folded = (text: string) => text.normalize().toLowerCase();
  const all = folded(texts.join(" "));
  return oneLine(folded(search ?? ""))
    .split(" ")
    .every((word) => all.includes(word));
}

/** Such as `project “shop” and search “cart”`. Empty if none of these controls is in use. */
export function named(selection: Selection, keys: readonly (keyof Selection)[]): string {
  return keys.flatMap((key) => (selection[key]?.trim() ? `${key} “${selection[key].trim()}”` : [])).join(" and ");
}
