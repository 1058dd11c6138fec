import { TOTAL_SECONDS } from "../../gates/checks/attempt.ts";
import { STEP_TIMEOUT_SECONDS } from "../../harnesses/installer.ts";
import type { Occurrence } from "./occurrence.ts";

/** To end a check, take the tree's fingerprint and answer. */
const RESERVE_SECONDS = 7;

export async function toolDeadline({ event }: Occurrence): Promise<number> {
  return event.at + Math.min(STEP_TIMEOUT_SECONDS - RESERVE_SECONDS, TOTAL_SECONDS) * 1000;
}
