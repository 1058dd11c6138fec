import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hook } from "../../support/onus.ts";
import { type Sandbox, writeFiles } from "../../support/sandbox.ts";

export const TRUSTED = { ONUS_TRUST_CHECKS: "1" };

/** Hand-made Claude Code payloads for the built command. There is no transcript unless `common` names one. */
export function handMade(box: Sandbox, common: object = {}, env: Record<string, string> = TRUSTED) {
  const send = (name: string, fields: object = {}) =>
    hook(box, { session_id: "s1", cwd: box.project, ...common, hook_event_name: name, ...fields }, { env });
  const used = (tool_name: string, tool_input: object, tool_response: object, fields: object = {}) =>
    send("PostToolUse", { tool_name, tool_input, tool_response, ...fields });
  return {
    send,
    prompt: () => send("UserPromptSubmit", { prompt: "Do it." }),
    stop: (message = "Here it is.", fields: object = {}) =>
      send("Stop", { last_assistant_message: message, ...fields }),
    read: (name: string) => used("Read", { file_path: join(box.project, name) }, { type: "text" }),
    ran: (command: string) => used("Bash", { command }, { stdout: "", stderr: "" }),
    write(name: string, content: string, fields: object = {}) {
      writeFiles(box.project, { [name]: content });
      return used("Write", { file_path: join(box.project, name), content }, { type: "update" }, fields);
    },
  };
}

/** For checks that begin with `echo >> "$HOME/runs"`. */
export function runCount({ home }: Sandbox): number {
  return existsSync(join(home, "runs")) ? readFileSync(join(home, "runs")).length : 0;
}
