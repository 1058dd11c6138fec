import { ALLOW } from "../../gates/combine.ts";
import { borrowerOf } from "../../harnesses/borrowers.ts";
import type { Harness, HookCall } from "../../harnesses/harness.ts";
import { HARNESSES } from "../../harnesses/registry.ts";
import { markFired } from "../../host/state/last-fired.ts";
import { messageOf } from "../../util/errors.ts";
import type { JsonObject } from "../../util/json.ts";
import { Faults, reportLoneFault } from "./faults.ts";
import { handleEvent } from "./handle-event.ts";
import type { Input } from "./input.ts";
import { printFault } from "./output.ts";

/** The reply to print, if any. */
export async function main(input: Input, call: HookCall): Promise<JsonObject | undefined> {
  // An investigator is an agent of our own: gating it would start investigators without end.
  if (call.env.ONUS_INVESTIGATOR) return undefined;
  if ("problem" in input) {
    const line = await reportLoneFault(`the hook's input ${input.problem}, so nothing was checked.`, "", call);
    printFault(line);
    // The caller is unknown. Every harness either shows this field to the user or ignores it.
    return { systemMessage: line };
  }
  const borrower = borrowerOf(input.payload, call.env);
  if (borrower) {
    new Faults().store(() => markFired(call.env, borrower.id));
    return undefined;
  }
  const harness = HARNESSES.find((candidate) => candidate.recognises(input.payload, call));
  return harness ? answer(harness, input.payload, call) : undefined;
}

async function answer(harness: Harness, payload: JsonObject, call: HookCall): Promise<JsonObject | undefined> {
  const adapter = await harness.hooks();
  try {
    const event = adapter.toEvent(payload, call);
    if (!event) return adapter.reply(ALLOW, payload, call);
    const decision = await handleEvent(event, harness, payload, call.env);
    return adapter.reply(decision, payload, call);
  } catch (error) {
    const notice = await reportLoneFault(`nothing was checked: ${messageOf(error)}`, harness.id, call);
    return adapter.reply({ ...ALLOW, notice }, payload, call);
  }
}
