import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { gitProject } from "./sandbox.ts";

export const CLAIM = "All tests pass.";

/** A Claude Code session in which code was edited and nothing was run, so that `CLAIM` is unbacked. */
export function unbackedSession(prompt = "Fix the sum.") {
  const box = gitProject({ "package.json": '{"scripts":{"test":"node --test"}}', "sum.js": "export const sum = 1;\n" });
  const transcript = join(box.home, "session.jsonl");
  const common = { session_id: "s1", transcript_path: transcript, cwd: box.project, prompt_id: "p1" };
  let lines = 0;

  function write(type: "user" | "assistant", content: unknown, extra: object = {}): void {
    const timestamp = new Date(Date.UTC(2025, 0, 1, 12, lines)).toISOString();
    const ids = { uuid: `u${lines + 1}`, parentUuid: lines ? `u${lines}` : null, sessionId: "s1" };
    const line = { type, ...ids, cwd: box.project, timestamp, message: { role: type, content }, ...extra };
    appendFileSync(transcript, `${JSON.stringify(line)}\n`);
    lines++;
  }

  function edit(): void {
    const id = `toolu_${lines}`;
    const input = { file_path: join(box.project, "sum.js"), old_string: "sum = 0", new_string: "sum = 1" };
    write("assistant", [{ type: "tool_use", id, name: "Edit", input }]);
    write("user", [{ type: "tool_result", tool_use_id: id, content: "The file has been updated." }]);
  }

  write("user", prompt);
  edit();
  write("assistant", [{ type: "text", text: CLAIM }]);

  const event = (name: string, fields: object = {}) => ({ ...common, hook_event_name: name, ...fields });
  const stop = (fields: object = {}) =>
    event("Stop", { stop_hook_active: false, last_assistant_message: CLAIM, ...fields });
  return { box, transcript, write, edit, event, stop };
}
