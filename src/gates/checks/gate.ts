import { isReadOnlyAgent } from "../../model/agents.ts";
import type { Finding } from "../../model/decision.ts";
import type { ProjectCheck } from "../../model/settings.ts";
import { shortHash } from "../../util/hash.ts";
import type { Gate } from "../gate.ts";
import type { CheckHost } from "./check-run.ts";

const UNAPPROVED = "This project's checks are not approved, so none was run. To approve them, run `onus trust`.";

export const checksGate: Gate = async (event, context) => {
  const { checks } = context.settings;
  if (checks.length === 0 || isReadOnlyAgent(event.agent?.type)) return { findings: [] };
  const host = await context.checks?.();
  if (host === undefined) return { findings: [] };
  if (!host.approved) return { findings: event.type === "stop" && !event.agent ? unapproved(checks, host) : [] };
  if (event.type === "stop") {
    const { verifyTurn } = await import("./verify.ts");
    return { findings: await verifyTurn(event, context, host) };
  }
  // A session also "starts" after a compaction, in the middle of a turn.
  const startsTurn = event.type === "prompt" ? event.human : host.turnStart() === undefined;
  if (startsTurn && !event.agent) host.markTurnStart({ at: event.at, tree: (await context.live?.())?.fingerprint() });
  return { findings: [] };
};

/** Once in a session. */
export function unapproved(checks: ProjectCheck[], host: CheckHost): Finding[] {
  const isNews = host.isUntold(shortHash(JSON.stringify(checks)));
  return isNews ? [{ gate: "checks", action: "warn", forAgent: "", forUser: UNAPPROVED }] : [];
}
