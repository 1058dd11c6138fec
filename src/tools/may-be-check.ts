import { isCheckKind } from "../model/claim.ts";
import type { Invocation } from "../model/invocation.ts";
import { NO_FILES } from "../model/workspace.ts";
import { checksOf } from "./runners/index.ts";
import { expandTask } from "./tasks/index.ts";

/** Whether the tree is worth a fingerprint after this ran. Any task or script may hold a check, so none is opened. */
export function mayBeCheck(invocation: Invocation): boolean {
  if (expandTask(invocation, NO_FILES)) return true;
  const checks = checksOf(invocation);
  if (checks === undefined) return /test|spec|check|lint|build|verif|\bci\b/i.test(invocation.text);
  return checks.some(({ kind }) => isCheckKind(kind));
}
