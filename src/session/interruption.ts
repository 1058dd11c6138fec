import type { Harness } from "../harnesses/harness.ts";
import { identify, scanSteps } from "../harnesses/transcript-file.ts";

/** When the person interrupted the agent, if its transcript shows that and no work after it. */
export async function interruptedAt(path: string, harness: Harness): Promise<number | undefined> {
  const file = await identify(path, [harness]);
  if (!file) return undefined;
  let at: number | undefined;
  await scanSteps(path, file.format, {
    onStep(step) {
      if (step.type === "notice" && step.kind === "interrupt") at = step.at;
      else if (step.type === "call" || step.type === "message") at = undefined;
      return false;
    },
  });
  return at;
}
