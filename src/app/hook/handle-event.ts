import { ALLOW, signed, wayOut } from "../../gates/combine.ts";
import { gatesFor } from "../../gates/registry.ts";
import type { Harness } from "../../harnesses/harness.ts";
import { findRoot } from "../../host/files/root.ts";
import { sessionSettings } from "../../host/settings/session-settings.ts";
import { notePrompt } from "../../host/state/block-counts.ts";
import { claimDelivery, type Delivery, endDelivery } from "../../host/state/deliveries.ts";
import { markFired } from "../../host/state/last-fired.ts";
import { sessionFolder } from "../../host/state/state-folder.ts";
import { markUnreadRun, takeUnreadRun } from "../../host/state/unread-runs.ts";
import { wrongMarks } from "../../host/state/wrong-marks.ts";
import type { Decision } from "../../model/decision.ts";
import type { Env } from "../../model/env.ts";
import type { HookEvent } from "../../model/event.ts";
import { skipsProof } from "../../model/skip.ts";
import type { Step } from "../../model/step.ts";
import { recordEvent } from "../../session/record-event.ts";
import type { JsonObject } from "../../util/json.ts";
import { completed } from "./complete.ts";
import type { GatesResult } from "./decide.ts";
import { Faults, untold } from "./faults.ts";
import type { Occurrence } from "./occurrence.ts";
import { renewSieve } from "./sieve.ts";

/** Records one event and decides on it, unless another delivery of it has got there first. */
export async function handleEvent(
  event: HookEvent,
  harness: Harness,
  payload: JsonObject,
  env: Env,
): Promise<Decision> {
  const faults = new Faults();
  const folder = faults.store(() => {
    markFired(env, harness.id);
    return event.sessionId === undefined ? undefined : sessionFolder(env, harness.id, event.sessionId);
  });
  const delivery = deliveryOf(event);
  const isFirst = folder && delivery ? faults.store(() => claimDelivery(folder, delivery)) : true;
  try {
    if (isFirst === false) return ALLOW;
    const occurrence = { event, harness, env, root: findRoot(event.cwd, env), folder, faults };
    return await handle({ ...occurrence, event: await completed(occurrence, payload) });
  } finally {
    if (folder && delivery) faults.store(() => endDelivery(folder, delivery, Date.now()));
  }
}

async function handle(occurrence: Occurrence): Promise<Decision> {
  const { event, harness, env, root, folder, faults } = occurrence;
  const aboutMarks = await faults.guard("a block marked wrong was not dismissed", () => dismissals(occurrence));
  const configured = await faults.guard("nothing is checked", () =>
    sessionSettings(event, root, env, () => interruption(occurrence)),
  );
  if (folder && event.type === "prompt" && event.human) {
    faults.store(() => notePrompt(folder, event.at, skipsProof(event.text)));
  }
  // Also while switched off: a journal with a hole in it would accuse the agent once the gates are back on.
  const steps = await faults.guard("a step was not recorded", () => recordEvent(event, harness, root, env));
  if (configured && configured.settings.mode !== "off" && showsRun(occurrence, steps ?? [])) {
    await faults.guard("a check's result was not kept", async () =>
      (await import("./note-runs.ts")).noteRuns(occurrence, configured),
    );
  }

  const gates = gatesFor(event.type);
  const ruling =
    configured && configured.settings.mode !== "off" && gates.length > 0
      ? await (await import("./decide.ts")).decide(occurrence, gates, configured)
      : undefined;
  if (event.type === "session-start" || event.type === "stop") await tidy(occurrence);
  await faults.guard("the launcher's sieve was not renewed", () =>
    renewSieve(occurrence, configured?.settings, steps ?? []),
  );
  return conclude(occurrence, ruling, [...(configured?.notices ?? []), ...(aboutMarks ?? [])]);
}

/** Must come before the settings, which forget that the agent had stopped. */
async function dismissals(occurrence: Occurrence): Promise<string[]> {
  const { folder } = occurrence;
  const pending = folder ? wrongMarks(folder).filter(({ state }) => state === "pending") : [];
  if (!folder || pending.length === 0) return [];
  const { settleMarks } = await import("./settle-marks.ts");
  return settleMarks({ ...occurrence, folder }, pending, () => interruption(occurrence));
}

/** Whether the record now shows how a check ended. Some harnesses write that only after the call's own hook. */
function showsRun({ event, folder, faults }: Occurrence, journalled: Step[]): boolean {
  if (!folder) return false;
  if (!journalled.some(({ type }) => type === "tree"))
    return (
      (event.type === "before-tool" || event.type === "stop") && faults.store(() => takeUnreadRun(folder)) === true
    );
  if (journalled.some((step) => step.type === "result" && step.result.status === "unknown"))
    faults.store(() => markUnreadRun(folder));
  return true;
}

async function interruption({ event: { transcriptPath }, harness }: Occurrence): Promise<number | undefined> {
  if (transcriptPath === undefined) return undefined;
  const { interruptedAt } = await import("../../session/interruption.ts");
  return interruptedAt(transcriptPath, harness).catch(() => undefined);
}

/** Logs the event if it is worth remembering, and adds what the user has yet to be told. */
async function conclude(
  occurrence: Occurrence,
  ruling: GatesResult | undefined,
  aboutSettings: string[],
): Promise<Decision> {
  const { event, env, root, faults } = occurrence;
  if (occurrence.harness.hidesNotices) faults.lines.push(...aboutSettings);
  const decision = { ...(ruling?.decision ?? ALLOW) };
  const newFaults = await untold(faults.lines, event, env);
  if (ruling?.noteworthy || newFaults.length > 0 || (event.type === "stop" && faults.lines.length > 0)) {
    const { logDecision } = await import("../../host/state/decision-log.ts");
    const { at, harness, sessionId: session, agent, transcriptPath } = event;
    const particulars = { at, harness, event: event.type, session, agent, root, transcriptPath };
    const outcome = { findings: [], judgements: [], ...ruling?.facts, action: decision.action, faults: faults.lines };
    const id = faults.store(() => logDecision(env, { ...particulars, ...outcome }));
    if (id && decision.action === "block") decision.reason += `\n${wayOut(id)}`;
  }
  const lines = [...newFaults, ...aboutSettings].map(signed);
  return { ...decision, notice: [decision.notice, ...lines].filter(Boolean).join(" ") };
}

async function tidy({ event, env, faults }: Occurrence): Promise<void> {
  if (faults.stateLost) return;
  const { pruneIfDue } = await import("../../host/state/prune.ts");
  // A stop is waited for, so it steps in only where no session start has for a week.
  await faults.guard("old state was not removed", () => pruneIfDue(env, event.at, event.type === "stop" ? 7 : 1));
}

function deliveryOf({ deliveryKey, keyMayRecur }: HookEvent): Delivery | undefined {
  if (deliveryKey === undefined) return undefined;
  // Rounded up, so that a hook started after another has ended never seems to overlap it.
  const startedAt = Math.ceil(Date.now() - process.uptime() * 1000) + 1;
  return { key: deliveryKey, mayRecur: keyMayRecur === true, pid: process.pid, startedAt };
}
