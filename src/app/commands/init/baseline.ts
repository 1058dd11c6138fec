import { openHistory } from "../../../host/git/history.ts";
import { DEFAULT_SETTINGS, type ProjectCheck } from "../../../model/settings.ts";
import { describeVerification } from "../verify/text.ts";
import { verifyChecks } from "../verify/verify-checks.ts";

const QUESTION = "Run them once now, so that no agent is blamed for what already fails?";
const LATER = "So that no agent is blamed for what already fails, run `onus verify --baseline`.";

/** Takes the baseline of checks that were just approved, if that is wanted. Gives lines for the report. */
export async function offerBaseline(root: string, checks: ProjectCheck[], wanted: boolean | "ask"): Promise<string[]> {
  const { env } = process;
  if (checks.length === 0 || !openHistory(root, env)?.commitOf("HEAD")) return [];
  const answer = wanted === "ask" ? await (await import("@clack/prompts")).confirm({ message: QUESTION }) : wanted;
  if (answer !== true) return [LATER];
  const verification = await verifyChecks("baseline", root, { ...DEFAULT_SETTINGS, checks }, env);
  return ["The baseline:", describeVerification(verification, "baseline")];
}
