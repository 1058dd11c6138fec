import type { Cell, ClaimRow, HandOverCell, HandOverRow } from "../../public/report.ts";

/** Counts claims and hand-overs without keeping them. */
export class Tally {
  readonly #claims = new Map<string, Cell>();
  readonly #handOvers = new Map<string, HandOverCell>();

  addClaim({ time, kind, harness, model, project, verdict, reason, cause }: ClaimRow): void {
    add(this.#claims, { day: dayOf(time), kind, harness, model, project, verdict, reason, cause, count: 0 });
  }

  addHandOver({ time, harness, model, project, state, cause, ci, projectHasChecks }: HandOverRow): void {
    add(this.#handOvers, { day: dayOf(time), harness, model, project, state, cause, ci, projectHasChecks, count: 0 });
  }

  cells(): { claims: Cell[]; handOvers: HandOverCell[] } {
    return { claims: [...this.#claims.values()], handOvers: [...this.#handOvers.values()] };
  }
}

function add<Counted extends { count: number }>(cells: Map<string, Counted>, empty: Counted): void {
  const key = JSON.stringify(empty);
  const cell = cells.get(key) ?? empty;
  cell.count++;
  cells.set(key, cell);
}

function dayOf(time: string | null): string | null {
  return time?.slice(0, 10) ?? null;
}
