import { audit } from "../../src/app/library.ts";
import { HARNESSES } from "../../src/harnesses/registry.ts";
import { readRecords } from "../../src/host/files/files.ts";
import type { Env } from "../../src/model/env.ts";
import { asObject, type JsonObject } from "../../src/util/json.ts";
import { fixture } from "./fixture.ts";
import { sandbox } from "./sandbox.ts";

/** What a logging hook received from the real program, with the event's name as its argument. */
export function capturedHooks(harness: string): { event: string; payload: JsonObject }[] {
  const records = readRecords(fixture(`${harness}/hooks.jsonl`));
  return records.map(({ event, payload }) => ({ event: String(event), payload: asObject(payload) }));
}

export function callerOf(payload: JsonObject, env: Env, eventName?: string): string | undefined {
  return HARNESSES.find((harness) => harness.recognises(payload, { env, eventName, now: 0 }))?.id;
}

/** The counts of an audit of a path, and the reason for each finding. */
export async function audited(path: string): Promise<object> {
  const { sessions, stops, claims, findings } = await audit([path], { env: sandbox().env });
  return { sessions, stops, claims, reasons: findings.map(({ reason }) => reason) };
}
