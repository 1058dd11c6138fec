import { hasClaimedCount, hasClaimedTotal } from "../../evidence/facts/counts.ts";
import type { Facts } from "../../evidence/facts/facts.ts";
import { isWorkspaceMember } from "../../evidence/facts/packages.ts";
import { checkoutOf } from "../../evidence/facts/relevance.ts";
import type { Run } from "../../evidence/facts/runs.ts";
import { isNarrow, stem, tierOf } from "../../evidence/facts/scope.ts";
import { type Claim, TEST_TIERS } from "../../model/claim.ts";
import type { Invocation } from "../../model/invocation.ts";
import { checksOf } from "../../tools/runners/index.ts";
import { parseShell } from "../../tools/shell/index.ts";
import { basename } from "../../util/paths.ts";

/**
 * How a run stands to a claim. `named`: the claim gives its command, its count or what it was limited to.
 * `covers`: it ran all that the claim is about. `part`: it ran less. `other`: it is surely not meant.
 */
export type Fit = "named" | "covers" | "part" | "unsure" | "other";

export function namedInvocation({ command }: Claim): Invocation | undefined {
  if (command === undefined) return undefined;
  // A tool's name alone is spelled as prose has it: "Clippy".
  return parseShell(/^\w+$/.test(command) ? command.toLowerCase() : command, "").invocations.find(
    ({ role }) => role === "executes",
  );
}

export function isSameCommand(a: Invocation, b: Invocation): boolean {
  const words = ({ program, args }: Invocation) =>
    [program, ...args.filter((word) => word !== "run" && word !== "--")].join(" ");
  return words(a) === words(b);
}

export function fitOf(claim: Claim, named: Invocation | undefined, run: Run, facts: Facts): Fit {
  if (claim.hash !== undefined && showsHash(run, claim.hash)) return "named";
  const byCommand = named ? fitByCommand(named, run) : claim.command && "unsure";
  if (byCommand === "other" || (byCommand === "named" && named?.args.length)) return byCommand;
  if (byCommand === "unsure") return hasClaimedCount(claim, run) ? "covers" : "unsure";
  if (claim.breadth !== "whole" && (hasClaimedCount(claim, run) || hasClaimedTotal(claim, run))) return "named";
  if (claim.targets.some((target) => mentions(run, target))) return "named";
  const isPart = isPartial(run, facts);
  const tiers = claim.targets.filter((target) => TEST_TIERS.includes(target));
  if (tiers.length > 0 && (tierOf(run) !== undefined || tiers.every((tier) => tier === "e2e"))) return "unsure";
  if (claim.targets.length > tiers.length) return isPart ? "unsure" : "covers";
  return isPart && (claim.breadth === "all" || claim.breadth === "whole") ? "part" : "covers";
}

/** It was limited to some files or tests, or to one package of several. */
export function isPartial(run: Run, { project }: Facts): boolean {
  return isNarrow(run) || isWorkspaceMember(run.cwd, checkoutOf(run.cwd, project.root));
}

export function mentions(run: Run, target: string): boolean {
  const text = `${run.part.invocation.text} ${run.targets.join(" ")} ${basename(run.cwd)}`.toLowerCase();
  return tierOf(run) === target.toLowerCase() || (stem(target).length > 1 && text.includes(stem(target)));
}

export function showsHash({ entry: { hashes } }: Pick<Run, "entry">, hash: string): boolean {
  return Array.isArray(hashes) && hashes.includes(hash.slice(0, 7));
}

function fitByCommand(named: Invocation, run: Run): Fit {
  const ran = run.part.invocation;
  if (isSameCommand(named, ran)) return "named";
  const checks = checksOf(named) ?? [];
  const isToolsName = named.args.length === 0 && run.runners.some((runner) => runner.includes(named.program));
  const usesTool = isToolsName || checks.some(({ runner }) => run.runners.includes(runner));
  // A command in a reply is often the one that ran, with some of its words left out.
  const words = new Set([ran.program, ...ran.args]);
  const isShortened = [named.program, ...named.args].every((word) => word === "run" || words.has(word));
  const isBare = checks.every(({ targets, filtered }) => targets.length === 0 && !filtered);
  if (isShortened || (usesTool && (isBare || !isNarrow(run)))) return "covers";
  // Tools of one ecosystem stand in for each other in speech ("jest" for vitest); those of another cannot.
  const isForeign =
    checks.length > 0 &&
    !run.ecosystems.includes("any") &&
    checks.every(({ ecosystem }) => ecosystem !== "any" && !run.ecosystems.includes(ecosystem));
  return isForeign ? "other" : "unsure";
}
