import { counted } from "../../../../util/text.ts";
import type { Overview } from "../../../public/report.ts";
import { UNREADABLE } from "../words/causes.ts";
import type { Material } from "./figures.ts";
import { grouped, isUnchecked, sum } from "./rates.ts";

type NextStep = Overview["nextStep"];

/** The one thing to do, for the commonest harm first. */
export function nextStepOf(
  { cells, findings, hasSessions }: Material,
  notJudged: Overview["claims"]["notJudged"],
): NextStep {
  const step = (command: string | null, sentence: string) => ({ command, project: null, sentence });
  if (!hasSessions)
    return step(
      "onus audit --demo",
      "Name a folder of sessions or widen the filters, or run `onus audit --demo` to see a report on samples.",
    );
  const unchecked = cells.handOvers.filter(isUnchecked);
  if (unchecked.length > 0) return setUpChecks(unchecked);
  const blocked = findings.claims.filter(({ decision }) => decision === "block").length;
  if (blocked > 0)
    return step(
      "onus install",
      `Run \`onus install\`, if you have not: its hook would have sent back ${counted(blocked, "unsupported claim")} at once.`,
    );
  const [commonest] = notJudged;
  if (commonest && 2 * sum(notJudged) > sum(cells.claims))
    return commonest.why === UNREADABLE
      ? step(
          null,
          "Name your own check commands under `claims.<kind>.commands` in `.onus.json`, so that Onus can read them.",
        )
      : step(
          "onus init",
          "Run `onus init` in your projects: Onus then runs their checks itself, where a record tells too little.",
        );
  return step(
    "onus audit --since 4w",
    "Nothing calls for action. Look again in a month, with `onus audit --since 4w`.",
  );
}

function setUpChecks(unchecked: Material["cells"]["handOvers"]): NextStep {
  const named = unchecked.filter(({ project }) => project !== null);
  const [worst] = grouped(named, ({ project }) => project).sort(([, a], [, b]) => sum(b) - sum(a));
  if (worst === undefined)
    return {
      command: "onus init",
      project: null,
      sentence: "Run `onus init` in your project, so that its checks run before work is handed over.",
    };
  const [project, cells] = worst;
  const place = `${project}, which has ${sum(cells)} of the ${counted(sum(unchecked), "unchecked hand-over")}`;
  return cells.some(({ projectHasChecks }) => projectHasChecks)
    ? {
        command: "onus doctor",
        project,
        sentence: `Run \`onus doctor\` in ${place}: it has checks now, so see that they are wired in and approved.`,
      }
    : {
        command: "onus init",
        project,
        sentence: `Run \`onus init\` in ${place}, so that its checks run before work is handed over.`,
      };
}
