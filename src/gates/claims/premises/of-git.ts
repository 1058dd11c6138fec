import type { Change } from "../../../evidence/facts/changes.ts";
import { checkoutOf } from "../../../evidence/facts/relevance.ts";
import { isBefore, type Run } from "../../../evidence/facts/runs.ts";
import type { Docket } from "../docket.ts";
import { showsHash } from "../fit.ts";
import { open, type Premise, type RunSubject, yes } from "../rule.ts";

/** The newer work that leaves a commit, a push or a look at CI behind. */
export function overtaker({ claim, run, work, facts }: RunSubject): Run | Change | undefined {
  if (claim.hash !== undefined && showsHash(run, claim.hash)) return undefined;
  if (claim.kind === "commit")
    return run.at < facts.turnStart ? work.findLast(({ at }) => at >= facts.turnStart) : undefined;
  const earlierStep = claim.kind === "push" ? "commit" : "push";
  return facts.runs.findLast(
    (other) =>
      other.kind === earlierStep &&
      other.outcome.state === "passed" &&
      !other.secondary &&
      other.cwd === run.cwd &&
      isBefore(run, other),
  );
}

export function wasShown({ claim: { hash }, facts }: Docket): boolean {
  return facts.commands.some(
    ({ entry }) => entry.hashes === "many" || showsHash({ entry }, hash ?? "") || entry.command.includes(hash ?? ""),
  );
}

export const sameCheckout: Premise<Docket> = {
  id: "same-checkout",
  reads: "All of this turn's commands ran in the checkout where git was asked.",
  ask({ facts: { commands, project, turnStart } }) {
    const { root, files } = project;
    const isHere = (cwd: string) =>
      cwd === root || (checkoutOf(cwd, root) === root && cwd !== "" && !files.exists(`${cwd}/.git`));
    const parts = commands.flatMap(({ entry }) => (entry.start >= turnStart ? entry.parts : []));
    const away = parts.find(({ invocation: { cwd, remote } }) => remote || !isHere(cwd));
    return away ? open("It may be about another checkout.") : yes();
  },
};
