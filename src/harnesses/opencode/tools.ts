import type { Call, Result } from "../../model/step.ts";
import { parsePatch } from "../../tools/shell/patch.ts";
import { asNumber, asObject, asString, type JsonObject } from "../../util/json.ts";
import { resolvePath } from "../../util/paths.ts";
import { textOf } from "../content-text.ts";
import { shellCall, toolCall } from "../tool-call.ts";

/** Tools that neither run nor change anything. Any tool that is not known might. */
const IDLE_TOOLS = new Set(
  "glob grep list lsp codesearch websearch todoread todowrite question skill invalid plan_enter plan_exit".split(" "),
);
const NEVER_RAN = /^(?:Error: )?(?:Onus\b|The user (?:rejected|declined|has specified a rule)|Permission denied: )/;
/** What our plugin adds to an output. */
const ADVICE = "\n\n<onus>\n";

/** Version 1 has `bash`, `task` and `filePath`, where version 2 has `shell`, `subagent` and `path`. */
export function toCall(name: string, input: JsonObject, cwd: string): Call | undefined {
  const given = asString(input.filePath) ?? asString(input.path);
  const path = given ? resolvePath(cwd, given) : undefined;
  switch (name) {
    case "bash":
    case "shell": {
      const command = asString(input.command);
      return command ? shellCall(command, resolvePath(cwd, asString(input.workdir) || ".")) : undefined;
    }
    case "read":
      return path === undefined ? undefined : { kind: "read", path };
    case "write":
    case "edit":
    case "multiedit": {
      const [before, after] = [input.oldString, input.newString ?? input.content].map(asString);
      return path === undefined ? undefined : { kind: "edit", edits: [{ path, action: "update", before, after }] };
    }
    case "apply_patch":
    case "patch":
      return { kind: "edit", edits: parsePatch(asString(input.patchText) ?? "", cwd) };
    case "task":
    case "subagent":
      return { kind: "subagent", agentType: asString(input.subagent_type) ?? asString(input.agent) };
    default:
      return IDLE_TOOLS.has(name) ? undefined : toolCall(name, input, cwd);
  }
}

/** `undefined` while the call has not ended. */
export function toResult(call: Call, state: JsonObject): Result | undefined {
  const metadata = asObject(state.metadata);
  const task = asString(metadata.sessionId) ?? asString(metadata.sessionID) ?? asString(metadata.shellID);
  if (state.status === "error") return { ...failure(call, state.error), task };
  if (state.status !== "completed") return undefined;
  if (metadata.status === "running" || metadata.background === true) return { status: "background", task };
  const [output = ""] = (asString(state.output) ?? textOf(state.content)).split(ADVICE, 1);
  if (call.kind === "shell") return shellResult(output, metadata);
  if (call.kind === "edit" && (metadata.exists === false || output.startsWith("Created file"))) {
    return { status: "ok", edits: call.edits.map((edit) => ({ ...edit, action: "create", before: "" })) };
  }
  return { status: "ok", output, task };
}

/** A failing command is a completed call. */
export function shellResult(text: string, metadata: JsonObject): Result {
  const exitCode = asNumber(metadata.exit);
  const ending = text.slice(-600);
  const output = text.replace(/\n+Exited with code -?\d+$|^\(no output\)$/, "");
  const outputFile = asString(metadata.outputPath) ?? /; full output saved to ([^\n]+)\]$/m.exec(ending)?.[1];
  // Early releases of version 1 keep the start of a long output, and later ones its end.
  const lost = /\.\.\.\d+ \w+ truncated\.\.\./.test(ending) ? "end" : "start";
  const shown: Partial<Result> = metadata.truncated === true ? { output, outputFile, lost } : { output };
  if (exitCode !== undefined) return { status: exitCode === 0 ? "ok" : "failed", exitCode, ...shown };
  if (metadata.timeout === true || ending.includes("after exceeding timeout")) return { status: "timeout", ...shown };
  return { status: ending.includes("User aborted the command") ? "interrupted" : "unknown", ...shown };
}

function failure(call: Call, error: unknown): Result {
  const message = asString(error) ?? asString(asObject(error).message) ?? "";
  if (NEVER_RAN.test(message)) return { status: "denied" };
  if (/^(?:Error: )?Tool execution (?:aborted|interrupted)/.test(message)) return { status: "interrupted" };
  // The error is the tool's own, and says nothing of the command.
  return { status: call.kind === "shell" ? "unknown" : "failed", output: message };
}
