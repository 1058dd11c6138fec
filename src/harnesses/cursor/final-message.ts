import { statSync } from "node:fs";
import type { StopEvent } from "../../model/event.ts";
import type { Step } from "../../model/step.ts";
import { asNumber } from "../../util/json.ts";
import type { AdapterContext } from "../harness.ts";
import { isInstalledNatively } from "./folders.ts";
import { LATEST_PROMPT, promptMark, replyName } from "./messages.ts";
import { transcriptSteps } from "./transcript.ts";

const WAIT_MS = 1500;
/** Without our own hook file the reply is unlikely to come at all. */
const SHORT_WAIT_MS = 300;

/** The editor may send `afterAgentResponse` after `stop`, or only once `stop` is answered. */
export async function finalMessage(event: StopEvent, context: AdapterContext): Promise<string | undefined> {
  const { payload, env, memory } = context;
  const followUps = asNumber(payload.loop_count) ?? 0;
  if (event.agent) return writtenReply(await transcriptSteps(event.agentTranscriptPath), followUps);
  const sent = await memory.take(replyName(payload), isInstalledNatively(event.cwd, env) ? WAIT_MS : SHORT_WAIT_MS);
  const steps = await transcriptSteps(event.transcriptPath);
  if (sent !== undefined) return withoutNarration(sent, steps);
  const [promptAt, mark] = memory.recall(LATEST_PROMPT)?.split(" ") ?? [];
  if (steps.length === 0 || statSync(event.transcriptPath ?? "").mtimeMs < Number(promptAt ?? 0)) return undefined;
  return writtenReply(steps, followUps, mark);
}

/** The transcript may lag, and an earlier reply must not be judged in place of this one. */
function writtenReply(steps: Step[], followUps: number, mark?: string): string | undefined {
  const start = steps.findLastIndex(
    (step) => step.type === "prompt" && (mark === undefined || promptMark(step.text) === mark),
  );
  const turn = steps.slice(start + 1).filter((step) => step.type !== "notice" || step.kind !== "notification");
  if ((mark !== undefined && start < 0) || turn.filter(isFromUser).length !== followUps) return undefined;
  const last = turn.at(-1);
  return last?.type === "message" ? last.text : undefined;
}

/** The hook's text may begin with what the agent said between its calls, which later steps have overtaken. */
function withoutNarration(text: string, steps: Step[]): string {
  const generation = steps.slice(steps.findLastIndex(isFromUser) + 1);
  const lastCall = generation.findLastIndex((step) => step.type === "call");
  let rest = text.trimStart();
  for (const step of generation.slice(0, lastCall + 1)) {
    if (step.type === "message" && rest.startsWith(step.text)) rest = rest.slice(step.text.length).trimStart();
  }
  return rest || text;
}

function isFromUser(step: Step): boolean {
  return step.type === "prompt" || (step.type === "notice" && step.kind === "feedback");
}
