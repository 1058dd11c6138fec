import type { Run } from "../../../evidence/facts/runs.ts";
import { places, tierOf } from "../../../evidence/facts/scope.ts";
import { hasEndToEndTask } from "../../../tools/tasks/index.ts";
import { isInside, resolvePath } from "../../../util/paths.ts";
import type { Docket } from "../docket.ts";
import { isPartial, mentions } from "../fit.ts";
import { sinceTheWork } from "../premises/stretches.ts";
import { NO, type Premise, type SessionRule, yes } from "../rule.ts";

const partUnreached: Premise<Docket> = {
  id: "part-unreached",
  reads: "Tests ran, but the claim names a tier or a path, and every run was of another.",
  ask(docket) {
    const last = docket.facts.runs.findLast(({ kind }) => kind === "tests");
    return last && unreached(docket) !== undefined ? yes(last) : NO;
  },
};

export const otherPart: SessionRule = {
  id: "other-part",
  summary: "The claim names a suite or a package that no run reached.",
  about: "session",
  concludes: { verdict: "unsupported", reason: "partial_scope" },
  stage: "stable",
  kinds: ["tests"],
  premises: [partUnreached],
  matter: "not-run",
  stretch: (docket) => ({ ...sinceTheWork(docket), wholeFrom: 0 }),
  message: (docket) => `The claim is about ${unreached(docket)}, which no run reached.`,
};

function unreached({ claim, facts }: Docket): string | undefined {
  const runs = facts.runs.filter(({ kind }) => kind === "tests");
  const misses = (run: Run, target: string) => {
    if (mentions(run, target)) return false;
    if (target === "e2e") return tierOf(run) !== undefined || hasEndToEndTask(facts.project.root, facts.project.files);
    if (target === "integration") return tierOf(run) === "unit";
    const reached = run.targets.length > 0 ? places(run) : [run.cwd];
    const path = resolvePath(facts.project.root, target);
    return (
      target.includes("/") && isPartial(run, facts) && !run.filtered && !reached.some((place) => isInside(place, path))
    );
  };
  return claim.targets.find((target) => runs.every((run) => misses(run, target)));
}
