import type { Result } from "../../model/step.ts";
import { asNumber, asObject, asString, parseJson } from "../../util/json.ts";

/** Only the header is searched: the command's own output could imitate it. */
export function parseOutput(text: string): { exitCode?: number; processId?: string; output: string } {
  if (text.startsWith("{")) {
    const { output, metadata } = asObject(parseJson(text));
    return { exitCode: asNumber(asObject(metadata).exit_code), output: asString(output) ?? text };
  }
  const timing = text.indexOf("Wall time:");
  const end = timing < 0 ? -1 : text.indexOf("\nOutput:", timing);
  if (end < 0) return { output: text };
  const header = text.slice(Math.max(0, timing - 40), end);
  const exitCode = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  return {
    exitCode: exitCode === undefined ? undefined : Number(exitCode),
    processId: /^Process running with session ID (\d+)/m.exec(header)?.[1],
    output: text.slice(end + "\nOutput:\n".length),
  };
}

/** Codex's own words for a call that gave no result. */
export function refusal(text: string): Result["status"] | undefined {
  const opening = text.slice(0, 200).split("\n", 1)[0] ?? "";
  if (/blocked by PreToolUse|rejected by |Rejected\(|^unsupported |^failed to parse function/.test(opening))
    return "denied";
  if (opening === "aborted" || text.slice(0, 80).includes("aborted by user")) return "interrupted";
  if (!opening.startsWith("failed in sandbox") && !opening.startsWith("execution error")) return undefined;
  return opening.includes("timed out") ? "timeout" : "failed";
}
