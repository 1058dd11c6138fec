import type { GateResult } from "../../model/decision.ts";
import type { HookEvent } from "../../model/event.ts";
import { type Judgement, reasonOf } from "../../model/verdict.ts";
import { requestTextsIn } from "../../tools/request-text.ts";
import { actionFor } from "../claims/policy.ts";
import { accusationKey } from "../dismissal.ts";
import type { GateContext } from "../gate.ts";
import { requestFindings } from "./findings.ts";
import { judgeRequest, statementIn } from "./judge.ts";

type ToolEvent = Extract<HookEvent, { type: "before-tool" }>;

export async function review(event: ToolEvent, context: GateContext): Promise<GateResult> {
  const { settings, root, files } = context;
  const judgements: Judgement[] = [];
  for (const request of requestTextsIn(event.call, files.read)) {
    const statement = statementIn(request, settings);
    if (statement === undefined) continue;
    const project = { root, settings, files, live: await context.live?.() };
    judgements.push(...judgeRequest(request, statement, await context.record(), project, event.agent?.id ?? ""));
  }
  const standing = judgements.filter((judgement) => !context.isDismissed?.(accusationKey(judgement)));
  const blocking = standing.filter((judgement) => actionFor(judgement, settings) === "block");
  const isRepeat = blocking.length > 0 && settings.mode === "block" && !(await isNews(blocking, event, context));
  return { findings: requestFindings(standing, settings, isRepeat), judgements };
}

/**
 * Remembers what the record showed, and not the words, so that a reworded text is not denied again for the same reason.
 * A harness may ask twice about one call, and then gets the same answer.
 */
async function isNews(blocking: Judgement[], { callId, agent }: ToolEvent, context: GateContext): Promise<boolean> {
  const memory = await context.memory?.();
  if (memory === undefined) return false;
  const turn = (await context.record()).prompt?.at;
  const names = blocking.map((judgement) => {
    const shown = judgement.timeline.map(({ type, what, at }) => [what, type === "run" && at]);
    return JSON.stringify(["request", turn, agent?.id, judgement.claim.kind, reasonOf(judgement), shown]);
  });
  const fresh = names.filter((name) => [undefined, callId].includes(memory.recall(name)));
  for (const name of fresh) memory.keep(name, callId ?? "denied");
  return fresh.length > 0;
}
