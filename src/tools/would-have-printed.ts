import { mayBeCheck } from "./may-be-check.ts";
import { checksOf } from "./runners/index.ts";
import { parseShell } from "./shell/index.ts";

/** Whether a command line that ran and passed would have printed something. */
export function wouldHavePrinted(command: string, cwd: string): boolean {
  return parseShell(command, cwd).invocations.some((invocation) => {
    if (invocation.role !== "executes" || invocation.outputFile !== undefined) return false;
    const checks = checksOf(invocation) ?? [];
    if (checks.length === 0) return mayBeCheck(invocation);
    return checks.some(({ silentOnSuccess, implied }) => !silentOnSuccess && !implied);
  });
}
