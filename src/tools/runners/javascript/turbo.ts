import type { ProvableKind } from "../../../model/check.ts";
import { type Reader, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

const NOTHING = "No tasks were executed";

function emptyRun(kind: ProvableKind, taskWords: string): Reader {
  const isAsked = (names = "") => taskWords.split(" ").some((word) => names.includes(word));
  return {
    kind,
    rules: [
      total("• Running ", /^• Running (.+?)(?: in \d+ packages?)?$/, ([, names], { has }) =>
        has(NOTHING) && isAsked(names) ? { outcome: "empty", quote: NOTHING } : undefined,
      ),
      // With the tasks' names out of sight it goes for every kind, and the command says which was meant.
      total(NOTHING, /^(?:WARNING +)?No tasks were executed as part of this run\.$/, (_, { has }) =>
        has("• Running ") ? undefined : "empty",
      ),
    ],
  };
}

/** Only its output: what it runs is read as a task. */
export const turbo: Tool = {
  name: "turbo",
  ecosystem: "javascript",
  programs: "",
  checks: () => undefined,
  readers: [
    emptyRun("tests", "test e2e"),
    emptyRun("build", "build"),
    emptyRun("lint", "lint"),
    emptyRun("typecheck", "type tsc"),
  ],
};
