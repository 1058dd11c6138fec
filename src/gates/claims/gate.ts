import { readStatement } from "../../claims/index.ts";
import { isReadOnlyAgent } from "../../model/agents.ts";
import type { Statement } from "../../model/claim.ts";
import type { Settings } from "../../model/settings.ts";
import { accusationKey } from "../dismissal.ts";
import type { Gate } from "../gate.ts";

export const claimsGate: Gate = async (event, context) => {
  const { settings, root, files } = context;
  const statement = event.type === "stop" ? statementOf(event.message ?? "", event.agent?.type, settings) : undefined;
  if (statement === undefined) return { findings: [] };
  const [{ judgeStatement }, { claimFindings }] = [await import("./judge.ts"), await import("./findings.ts")];
  const project = { root, settings, files, live: await context.live?.() };
  const judgements = judgeStatement(statement, await context.record(), project, event.agent?.id);
  const standing = judgements.filter((judgement) => !context.isDismissed?.(accusationKey(judgement)));
  return { findings: claimFindings(standing, settings), judgements };
};

/** The claims of a reply that the settings want judged, or `undefined` when there are none. */
export function statementOf(message: string, agentType: string | undefined, settings: Settings): Statement | undefined {
  if (isReadOnlyAgent(agentType)) return undefined;
  const phrases = Object.fromEntries(Object.entries(settings.claims).map(([kind, own]) => [kind, own.phrases]));
  const { claims, admissions } = readStatement(message, phrases);
  const wanted = claims.filter(({ kind }) => settings.claims[kind]?.action !== "off");
  return wanted.length > 0 ? { claims: wanted, admissions } : undefined;
}
