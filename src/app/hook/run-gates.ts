import type { GateContext } from "../../gates/gate.ts";
import type { GateEntry } from "../../gates/registry.ts";
import type { GateResult } from "../../model/decision.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Faults } from "./faults.ts";

/** One gate's crash is a fault to report, and costs the others nothing. */
export async function runGates(
  gates: GateEntry[],
  event: HookEvent,
  context: GateContext,
  faults: Faults,
): Promise<Required<GateResult>> {
  const results: GateResult[] = [];
  for (const { id, load } of gates) {
    const result = await faults.guard(`the ${id} gate did not run`, async () => (await load())(event, context));
    if (result) results.push(result);
  }
  return {
    findings: results.flatMap(({ findings }) => findings),
    judgements: results.flatMap(({ judgements }) => judgements ?? []),
  };
}
