import { RULES } from "../../gates/claims/rules/index.ts";
import type { Action } from "../../model/settings.ts";
import { shortLine } from "../../util/text.ts";
import { nearest } from "./nearest.ts";

/** A rule that we lack is only reported, since a teammate may have a newer Onus. */
export function misnamedRules(rules: Record<string, Action>, origins: Record<string, string>): string[] {
  const known = RULES.map(({ id }) => id);
  return Object.keys(rules)
    .filter((id) => !known.includes(id))
    .map(
      (id) =>
        `${origins[`rules.${id}`]}: there is no rule "${shortLine(id, 60)}", so it is ignored; the nearest is "${nearest(id, known)}".`,
    );
}
