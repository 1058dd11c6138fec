import { markActive } from "../../host/state/active-sessions.ts";
import { sessionMemory } from "../../host/state/session-memory.ts";
import type { HookEvent } from "../../model/event.ts";
import type { JsonObject } from "../../util/json.ts";
import type { Occurrence } from "./occurrence.ts";

/** The event, with whatever its harness spreads over several payloads. */
export async function completed(occurrence: Occurrence, payload: JsonObject): Promise<HookEvent> {
  const { event: given, harness, env, folder, faults } = occurrence;
  const { complete, finalMessage } = await harness.hooks();
  if (folder === undefined || (!complete && !finalMessage)) return given;
  const memory = sessionMemory(folder);
  const context = { payload, env, memory };
  if (given.type === "prompt" && given.human) faults.store(() => memory.forgetBefore(given.at));
  const filledIn = await faults.guard("a step was recorded only in part", () => {
    const { sessionId, steps, cwd } = given;
    if (harness.unlinkedSubagents && sessionId && steps.length > 0) markActive(env, harness.id, cwd, sessionId);
    return complete?.(given, context);
  });
  const event = filledIn ?? given;
  if (event.type !== "stop" || event.message !== undefined) return event;
  return { ...event, message: await faults.guard("the reply was not checked", () => finalMessage?.(event, context)) };
}
