import { type ProjectCheck, sameChecks } from "../../model/settings.ts";
import { UsageError } from "../../util/errors.ts";
import type { Approval } from "../state/approvals.ts";
import { type LoadedSettings, resolveSettings } from "./load.ts";
import { withoutLoosening } from "./loosening.ts";
import type { InForce, Snapshot } from "./snapshot.ts";
import type { SettingsSources } from "./sources.ts";

const OF_THE_PROJECT = ["root", "project", "catalyst", "verifyGate", "approvals"] as const;

export interface Reconciled extends Pick<Snapshot, "accepted" | "baseline" | "inForce"> {
  notices: string[];
}

/**
 * Brings a snapshot up to date with the sources. Those named in `byPerson` are accepted as they are. The others may
 * only tighten, so the person's edit to one file never lets in the agent's edit to another.
 */
export async function reconcile(
  snapshot: Snapshot,
  sources: SettingsSources,
  byPerson: (keyof SettingsSources)[],
): Promise<Reconciled> {
  const current = await tryResolve(sources);
  if (current instanceof UsageError) {
    const { accepted, baseline, inForce } = snapshot;
    const elsewhere = sources.root !== accepted.root;
    return {
      accepted,
      baseline,
      inForce: elsewhere ? { ...inForce, settings: { ...inForce.settings, checks: [] } } : inForce,
      notices: [`${current.message}. This session keeps its earlier settings.`],
    };
  }
  const { accepted, baseline } = await accept(snapshot, sources, byPerson, current);
  const { settings, refused } = withoutLoosening(baseline.settings, current.settings);
  const checks = chooseChecks(baseline, accepted, sources, current);
  if (!sameChecks(checks.list, current.settings.checks)) refused.push("checks");
  const inForce = { settings: { ...settings, checks: checks.list }, checksApproved: checks.approved };
  const notices = [...current.notices];
  if (refused.length > 0) notices.push(describeRefusal(refused, sources.root === accepted.root ? "" : sources.root));
  // A tightening becomes the new floor, unless it belongs to a project that the agent is only visiting.
  const settled = refused.length === 0 && sources.root === accepted.root;
  return settled
    ? { accepted: sources, baseline: inForce, inForce, notices }
    : { accepted, baseline, inForce, notices };
}

async function accept(
  snapshot: Snapshot,
  sources: SettingsSources,
  byPerson: (keyof SettingsSources)[],
  current: LoadedSettings,
) {
  if (byPerson.length === 0) return snapshot;
  const moved = sources.root !== snapshot.accepted.root;
  const adoptsProject = moved && OF_THE_PROJECT.some((name) => byPerson.includes(name));
  const names = adoptsProject ? [...byPerson, ...OF_THE_PROJECT] : byPerson;
  const accepted: SettingsSources = {
    ...snapshot.accepted,
    ...Object.fromEntries(names.map((name) => [name, sources[name]])),
  };
  const resolved = await tryResolve(accepted);
  if (resolved instanceof UsageError) return snapshot;
  // `onus trust` showed the person this very list, whoever wrote it.
  const justApproved = byPerson.includes("approvals") && approves(sources.approvals.slice(-1), current.settings.checks);
  const baseline: InForce = justApproved
    ? { settings: { ...resolved.settings, checks: current.settings.checks }, checksApproved: true }
    : { settings: resolved.settings, checksApproved: resolved.checksApproved };
  return { accepted, baseline };
}

function chooseChecks(baseline: InForce, accepted: SettingsSources, sources: SettingsSources, current: LoadedSettings) {
  const old = baseline.settings.checks;
  const now = current.settings.checks;
  const sameRoot = sources.root === accepted.root;
  const fromUser = sources.user !== undefined && current.origins.checks === sources.user.path;
  // The agent can write the user's file too, and must not gain a way to run commands by it.
  const userFileUntouched = JSON.stringify(sources.user) === JSON.stringify(accepted.user);
  const approved =
    now.length === 0 ||
    accepted.variables.ONUS_TRUST_CHECKS === "1" ||
    approves(sources.approvals, now) ||
    (fromUser && userFileUntouched) ||
    ((sameRoot || fromUser) && baseline.checksApproved && sameChecks(old, now));
  // One project's commands mean nothing in another.
  if (!sameRoot) return { list: now, approved };
  const dropsOne = !old.every((check) => now.some((other) => sameChecks([check], [other])));
  const stopsRunning = old.length > 0 && baseline.checksApproved && !approved;
  const refuse = dropsOne || stopsRunning || (fromUser && !approved);
  return refuse ? { list: old, approved: baseline.checksApproved } : { list: now, approved };
}

function approves(approvals: Approval[], checks: ProjectCheck[]): boolean {
  return approvals.some((approval) => sameChecks(approval.checks, checks));
}

function describeRefusal(refused: string[], otherRoot: string): string {
  const keys = [...new Set(refused)];
  const named = keys.slice(0, 5).join(", ") + (keys.length > 5 ? " and more" : "");
  return otherRoot
    ? `The agent moved to ${otherRoot}, whose settings are looser (${named}). This session keeps the earlier values; a new session there uses its own.`
    : `The settings were loosened while the agent was working (${named}), so this session keeps the earlier values. If you want the change, save the file again once the agent has finished, or start a new session.`;
}

async function tryResolve(sources: SettingsSources): Promise<LoadedSettings | UsageError> {
  try {
    return await resolveSettings(sources);
  } catch (error) {
    if (error instanceof UsageError) return error;
    throw error;
  }
}
