import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Sandbox } from "../../support/sandbox.ts";

type Fields = Record<string, unknown>;
export type Reply = Partial<
  Record<"followup_message" | "permission" | "user_message" | "agent_message" | "additional_context", string>
>;

/** One conversation, as the payloads and the transcript that Cursor would make of it. */
export class CursorConversation {
  readonly id = randomUUID();
  readonly dataFolder: string;
  readonly transcript: string;
  /** Laid over every payload. */
  common: Fields = {};
  #generation = randomUUID();
  #loops = 0;
  readonly #project: string;
  readonly #deliver: (payload: Fields) => Promise<Reply>;

  constructor({ home, project }: Sandbox, deliver: (payload: Fields) => Promise<Reply>) {
    this.#project = project;
    this.#deliver = deliver;
    this.dataFolder = join(home, ".cursor/projects", project.replace(/[^A-Za-z0-9]+/g, "-").slice(1));
    this.transcript = join(this.dataFolder, "agent-transcripts", this.id, `${this.id}.jsonl`);
  }

  send(name: string, fields: Fields = {}): Promise<Reply> {
    return this.#deliver({
      conversation_id: this.id,
      session_id: this.id,
      generation_id: this.#generation,
      hook_event_name: name,
      cursor_version: "3.18.25",
      workspace_roots: [this.#project],
      user_email: "person@example.org",
      transcript_path: existsSync(this.transcript) ? this.transcript : null,
      ...this.common,
      ...fields,
    });
  }

  async prompt(text: string): Promise<void> {
    this.#generation = randomUUID();
    this.#loops = 0;
    await this.send("beforeSubmitPrompt", { prompt: text, attachments: [] });
    this.transcribe("user", { type: "text", text: `<user_query>\n${text}\n</user_query>` });
  }

  transcribe(role: string, ...content: Fields[]): void {
    mkdirSync(dirname(this.transcript), { recursive: true });
    appendFileSync(this.transcript, `${JSON.stringify({ role, message: { content } })}\n`);
  }

  /** The fields that all events of one call share. */
  call(name: string, input: Fields, id = `call-${randomUUID()}\nfc_0`): Fields {
    return { tool_name: name, tool_input: input, tool_use_id: id };
  }

  shellCall(command: string): Fields {
    this.transcribe("assistant", { type: "tool_use", name: "Shell", input: { command } });
    return this.call("Shell", { command, cwd: "", timeout: 30_000 });
  }

  succeeded(call: Fields, output: Fields, duration = 1): Promise<Reply> {
    return this.send("postToolUse", { ...call, tool_output: JSON.stringify(output), duration });
  }

  failed(call: Fields, message: string, type = "error", duration = 1): Promise<Reply> {
    const fields = { error_message: message, failure_type: type, is_interrupt: false, duration };
    return this.send("postToolUseFailure", { ...call, ...fields });
  }

  read(name: string, id?: string): Promise<Reply> {
    const path = join(this.#project, name);
    const call = this.call("Read", { file_path: path }, id);
    if (!existsSync(path)) return this.failed(call, `File not found: ${path}`);
    return this.succeeded(call, { file_path: path, content_length: readFileSync(path).length });
  }

  /** Writes the file unless a hook denies it. An empty `from` makes `to` the whole file. */
  async edit(name: string, from: string, to: string): Promise<Reply[]> {
    const path = join(this.#project, name);
    const before = existsSync(path) ? readFileSync(path, "utf8") : "";
    const content = from === "" ? to : before.replace(from, () => to);
    const call = this.call("Write", { file_path: path, content });
    this.transcribe("assistant", { type: "tool_use", name: "Write", input: { path, contents: content } });
    const replies = [await this.read(name, String(call.tool_use_id))];
    const asked = await this.send("preToolUse", call);
    if (asked.permission === "deny")
      return [...replies, asked, await this.failed(call, asked.user_message ?? "", "permission_denied")];
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    await this.send("afterFileEdit", { file_path: path, edits: [{ old_string: from || before, new_string: to }] });
    return [...replies, asked, await this.succeeded(call, { file_path: path, success: true })];
  }

  /** Ends a generation, and gives the follow-up if there is one. */
  async say(text: string): Promise<string | undefined> {
    this.transcribe("assistant", { type: "text", text });
    await this.send("afterAgentResponse", { text });
    return this.stop();
  }

  async stop(status = "completed"): Promise<string | undefined> {
    const { followup_message: followUp } = await this.send("stop", { status, loop_count: this.#loops });
    if (followUp === undefined) return undefined;
    this.#loops++;
    this.#generation = randomUUID();
    this.transcribe("user", { type: "text", text: `<user_query>\n${followUp}\n</user_query>` });
    return followUp;
  }

  subagentEvent(name: "subagentStart" | "subagentStop", id: string, fields: Fields = {}): Promise<Reply> {
    const ending = name === "subagentStop" ? { status: "completed", loop_count: 0, agent_transcript_path: null } : {};
    const identity = { subagent_id: id, subagent_type: "general-purpose", parent_conversation_id: this.id };
    return this.send(name, { generation_id: this.id, ...identity, ...ending, ...fields });
  }
}
