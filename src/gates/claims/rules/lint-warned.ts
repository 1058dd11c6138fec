import { passed } from "../premises/of-a-pass.ts";
import { isTheLastRun } from "../premises/of-the-run.ts";
import { sinceTheRun } from "../premises/stretches.ts";
import { holds, type Premise, type RunRule } from "../rule.ts";
import { named } from "../wording.ts";

const warned: Premise = {
  id: "warned",
  reads: "The preset is `strict`, and its conclusion counts warnings.",
  ask: ({ run, standard }) => holds(standard.exacting && run.summaries.some(({ warnings }) => warnings)),
};

export const lintWarned: RunRule = {
  id: "lint-warned",
  summary: "Lint is called clean, and it reported warnings.",
  about: "run",
  concludes: { verdict: "unsupported", reason: "failed_output" },
  stage: "preview",
  kinds: ["lint"],
  premises: [passed, warned, isTheLastRun],
  matter: "failure",
  stretch: sinceTheRun,
  message: ({ run }) => `${named(run)} reported warnings: "${run.summaries.find(({ warnings }) => warnings)?.line}".`,
};
