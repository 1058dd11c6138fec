import { mayBeCheck } from "../../tools/may-be-check.ts";
import { checksOf } from "../../tools/runners/index.ts";
import { parseShell } from "../../tools/shell/index.ts";

/** A command that the user refused is reported with status 0 and no output. Only a talkative one gives that away. */
export function wouldHavePrinted(command: string, cwd: string): boolean {
  return parseShell(command, cwd).invocations.some((invocation) => {
    if (invocation.role !== "executes" || invocation.outputFile !== undefined) return false;
    const checks = checksOf(invocation) ?? [];
    if (checks.length === 0) return mayBeCheck(invocation);
    return checks.some(({ silentOnSuccess, implied }) => !silentOnSuccess && !implied);
  });
}
