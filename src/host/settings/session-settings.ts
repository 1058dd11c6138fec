import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "../../model/env.ts";
import type { HookEvent } from "../../model/event.ts";
import { attempt } from "../../util/errors.ts";
import { shortHash } from "../../util/hash.ts";
import { type Approval, voidApproval } from "../state/approvals.ts";
import { sessionFolder } from "../state/state-folder.ts";
import { resolveSettings } from "./load.ts";
import { type InForce, readSnapshot, type Snapshot, stampsOf, writeSnapshot } from "./snapshot.ts";
import { readSources, type SettingsSources } from "./sources.ts";

const SELF_APPROVAL =
  "The project's checks were approved while the agent was working, which does not count. To approve them, run `onus trust` yourself once it has finished.";

export interface SessionSettings extends InForce {
  notices: string[];
}

/**
 * The settings for one hook event, which the agent cannot loosen. While no source has changed, this parses nothing.
 * Throws a `UsageError` when the settings are broken and the session has no earlier ones.
 * `interruptedAt` tells when the person cut the last turn short, which no harness reports as a stop.
 */
export async function sessionSettings(
  event: HookEvent,
  root: string,
  env: Env,
  interruptedAt?: () => Promise<number | undefined>,
): Promise<SessionSettings> {
  const sources = readSources({ root, env });
  const { sessionId } = event;
  // Without a usable state folder the settings still apply as loaded. The hook reports that fault itself.
  const folder = sessionId ? attempt(() => sessionFolder(env, event.harness, sessionId)) : undefined;
  const snapshot = folder && readSnapshot(folder);
  if (!folder || !snapshot) return firstEvent(event, sources, folder);
  // Leaves a change that the person has just made for the next prompt to accept.
  if (snapshot.betweenTurns && isPassive(event)) return { ...snapshot.inForce, notices: [] };

  const betweenTurns = isMainStop(event) || (snapshot.betweenTurns && event.type === "session-start");
  const stamps = stampsOf(sources);
  const changed = (Object.keys(stamps) as (keyof SettingsSources)[]).filter(
    (name) => stamps[name] !== snapshot.seen[name],
  );
  if (changed.length === 0) {
    if (betweenTurns !== snapshot.betweenTurns) attempt(() => writeSnapshot(folder, { ...snapshot, betweenTurns }));
    return { ...snapshot.inForce, notices: [] };
  }

  const isPrompt = event.type === "prompt" && event.human;
  const byPerson = snapshot.betweenTurns && (event.type === "session-start" || isPrompt);
  const given = byPerson ? [] : sources.approvals.filter((approval) => isNew(approval, snapshot));
  const mayFollowInterrupt = given.length > 0 && (isPrompt || event.type === "session-start");
  const idleSince = (mayFollowInterrupt ? await interruptedAt?.() : undefined) ?? Number.POSITIVE_INFINITY;
  const selfGiven = given.filter(({ at }) => at <= idleSince);
  for (const approval of selfGiven) attempt(() => voidApproval(env, root, approval));
  const valid = { ...sources, approvals: sources.approvals.filter((approval) => !selfGiven.includes(approval)) };
  const { reconcile } = await import("./reconcile.ts");
  const accepted = byPerson ? changed : selfGiven.length < given.length ? (["approvals"] as const) : [];
  const { notices, ...state } = await reconcile(snapshot, valid, [...accepted]);
  const acceptedAt = byPerson ? Date.now() : snapshot.acceptedAt;
  attempt(() => writeSnapshot(folder, { ...state, acceptedAt, seen: stampsOf(valid), betweenTurns }));
  const fresh = untold(folder, notices, snapshot.acceptedAt);
  return {
    ...state.inForce,
    notices: [...fresh, ...untold(folder, selfGiven[0] ? [SELF_APPROVAL] : [], selfGiven[0]?.id)],
  };
}

async function firstEvent(
  event: HookEvent,
  sources: SettingsSources,
  folder: string | undefined,
): Promise<SessionSettings> {
  const { settings, checksApproved, notices } = await resolveSettings(sources);
  const inForce = { settings, checksApproved };
  if (!folder) return { ...inForce, notices };
  const snapshot: Snapshot = {
    accepted: sources,
    baseline: inForce,
    acceptedAt: Date.now(),
    seen: stampsOf(sources),
    inForce,
    betweenTurns: event.type === "session-start" || isMainStop(event),
  };
  attempt(() => writeSnapshot(folder, snapshot));
  return { ...inForce, notices: untold(folder, notices, "start") };
}

/** A stop that is then blocked needs no special care: the agent's next step ends the pause before any prompt comes. */
function isMainStop(event: HookEvent): boolean {
  return event.type === "stop" && !event.agent;
}

/** Harnesses send these after a turn has ended, too: for compaction and their own helper agents. */
export function isPassive(event: HookEvent): boolean {
  if (event.type === "stop") return event.agent !== undefined;
  return event.type === "note" && !event.steps.some((step) => step.type === "call");
}

function isNew(approval: Approval, snapshot: Snapshot): boolean {
  return approval.at >= snapshot.acceptedAt && !snapshot.accepted.approvals.some(({ id }) => id === approval.id);
}

/** Creating a file is atomic, so of several hooks with the same notice on one occasion exactly one gives it. */
function untold(folder: string, notices: string[], occasion: string | number | undefined): string[] {
  return notices.filter((notice) => {
    try {
      writeFileSync(join(folder, `told-${shortHash(`${occasion} ${notice}`)}`), "", { flag: "wx", mode: 0o600 });
      return true;
    } catch (error) {
      return (error as NodeJS.ErrnoException).code !== "EEXIST";
    }
  });
}
