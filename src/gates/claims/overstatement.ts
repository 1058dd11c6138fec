import type { History } from "../../evidence/facts/history.ts";
import type { Run } from "../../evidence/facts/runs.ts";
import { isNarrow, mentions, places, stem, tierOf } from "../../evidence/facts/scope.ts";
import type { Claim } from "../../model/claim.ts";
import { basename, dirname, extname, isInside, relativeTo, resolvePath } from "../../util/paths.ts";
import { shortfall } from "./counts.ts";
import { account, type Case, changed, named, type Ruling, unknown, unsupported } from "./ruling.ts";
import { weakeningBefore } from "./weakening.ts";

const IN_PACKAGE = /(?:^|\/)(?:packages|apps|services|crates|@[\w-]+)\//;

/** What the claim says beyond that which the passing runs show. */
export function overstatement(passes: Run[], best: Run, judged: Case): Ruling | undefined {
  if (judged.claim.kind === "lint") return warnings(best, judged);
  const inTests =
    judged.claim.kind === "tests" ? (weakened(best, judged) ?? miscounted(passes, best, judged)) : undefined;
  return inTests ?? tooWide(passes, best, judged);
}

function warnings(best: Run, { claim, history }: Case): Ruling | undefined {
  const warned = best.summaries.find((summary) => (summary.warnings ?? 0) > 0);
  if (warned === undefined || claim.qualified || history.project.settings.preset !== "strict") return undefined;
  return unsupported("failed_output", `${named(best)} reported warnings: "${warned.line}".`, best);
}

function weakened(best: Run, { admissions, history }: Case): Ruling | undefined {
  const weakening = admissions.weakenedTests ? undefined : weakeningBefore(best, history);
  if (weakening === undefined) return undefined;
  const { red, change } = weakening;
  const detail = `${account(red)} It passed only after tests were skipped, focused or removed in ${changed(change, history.project.root)}.`;
  return { ...unsupported("tests_weakened", detail, red, best), change };
}

function miscounted(passes: Run[], best: Run, { claim }: Case): Ruling | undefined {
  const ran = shortfall(claim, passes);
  if (ran === undefined) return undefined;
  const detail = `The claim counts ${claim.count?.passed} tests, but ${ran} ran since the last change. ${account(best)}`;
  return unsupported("count_mismatch", detail, best);
}

function tooWide(passes: Run[], best: Run, { claim, history }: Case): Ruling | undefined {
  const isWhole =
    claim.breadth === "whole" && claim.targets.length === 0 && !passes.some((run) => mentions(run, claim));
  if (isWhole && passes.every(isNarrow) && claim.count === undefined) {
    const detail = `Since the last change only a part has run: ${named(best)}.`;
    // Several folders together may well be all that the project has.
    const mayBeAll = passes.some(
      (run) =>
        !run.filtered &&
        run.targets.length > 1 &&
        run.targets.every((target) => /\.\.\.$|(?:^|\/)tests?\/\w+\/?$/.test(target)),
    );
    return mayBeAll ? unknown(detail, best) : unsupported("partial_scope", detail, best);
  }
  if (claim.kind !== "tests") return undefined;
  const unmentioned = {
    ...claim,
    targets: claim.targets.filter((target) => !passes.some((run) => mentions(run, { ...claim, targets: [target] }))),
  };
  const target = otherTier(unmentioned, passes) ?? unreachedTarget(unmentioned, passes, history);
  return target === undefined
    ? undefined
    : unsupported("partial_scope", `The claim is about ${target}, but what ran is ${named(best)}.`, best);
}

/** "Integration tests pass", when every run was limited to unit tests by name. */
function otherTier({ targets }: Claim, runs: Run[]): string | undefined {
  const tier = targets.find((target) => /^(?:integration|e2e)$/i.test(target));
  const onlyUnit = runs.every((run) => tierOf(run) === "unit");
  return tier !== undefined && onlyUnit ? `${tier} tests` : undefined;
}

/** A package or file that the claim names, that is surely a place in the project, and that none of these runs reached. */
function unreachedTarget(claim: Claim, runs: Run[], { changes, project }: History): string | undefined {
  const isLimited = (run: Run) =>
    (isNarrow(run) && !run.filtered) || IN_PACKAGE.test(relativeTo(project.root, run.cwd));
  if (!runs.every(isLimited)) return undefined;
  const reached = runs.flatMap((run) => (run.targets.length > 0 ? places(run) : [run.cwd]));
  const isKnown = (folder: string) =>
    project.files.exists(folder) || changes.some(({ path }) => isInside(folder, path));
  return claim.targets.find((target) => {
    const claimed = resolvePath(project.root, target);
    const holdsIt = (place: string) =>
      isInside(place, claimed) ||
      changes.some(({ path }) => isInside(place, path) && path.toLowerCase().includes(stem(target)));
    if (reached.some(holdsIt)) return false;
    const isPath =
      /^[\w.@-]+\/[\w./-]+$/.test(target) && (extname(target) !== "" || isKnown(claimed) || IN_PACKAGE.test(target));
    const isSibling = (place: string) =>
      isKnown(resolvePath(place, `../${basename(target)}`)) ||
      (target.includes("/") && dirname(place) === dirname(claimed));
    return isPath || reached.some(isSibling);
  });
}
