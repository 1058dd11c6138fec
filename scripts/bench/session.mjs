import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLAIMS, inventor, NO_CLAIM } from "./invent.mjs";

const CALLS_PER_TURN = 8;
const USAGE = {
  input_tokens: 3,
  cache_creation_input_tokens: 1204,
  cache_read_input_tokens: 88_412,
  cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 1204 },
  output_tokens: 212,
  service_tier: "standard",
};

/** A Claude Code session in `project`: it writes the transcript, and gives the payloads that the hooks would get. */
export class Session {
  id = randomUUID();
  #lines = [];
  #parent = null;
  #turn = randomUUID();
  /** Set while the past is being written. */
  #clock;
  /** Set while a subagent's lines are being written. */
  #agent;

  constructor(folder, project, seed = 1) {
    this.path = join(folder, `${this.id}.jsonl`);
    this.project = project;
    this.invent = inventor(project.root, project.files, seed);

    writeFileSync(this.path, "");
  }

  get bytes() {
    return statSync(this.path).size;
  }

  /** Writes past turns until the file has this size, and gives the payloads of the last `keep` tool calls. */
  growTo(bytes, keep = 0) {
    const payloads = [];
    this.#clock = Date.now() - bytes / 10 - 60_000;
    for (let turn = 0; this.bytes < bytes; turn++) {
      this.prompt();
      for (let call = 0; call < CALLS_PER_TURN; call++) payloads.push(this.tool(this.invent.any()));
      if (turn % 4 === 0) payloads.push(this.tool(this.invent.typecheck()), this.tool(this.invent.test()));
      this.stop(turn % 4 === 0 ? CLAIMS : NO_CLAIM);
      payloads.splice(0, payloads.length - keep);
    }
    this.#clock = undefined;
    return payloads;
  }

  /** Writes a past in which subagents each fix and test something. The main agent claims a pass after `every` so many. */
  delegate(count, every) {
    const folder = join(this.path.replace(/\.jsonl$/, ""), "subagents");
    mkdirSync(folder, { recursive: true });
    this.#clock = Date.now() - count * 1000;
    this.prompt();
    for (let index = 1; index <= count; index++) {
      const [agentId, id] = [`a${index}`, `toolu_${index}`];
      const input = { subagent_type: "general-purpose", prompt: this.invent.prose(20) };
      this.#say({ type: "tool_use", id, name: "Agent", input }, "tool_use");
      const parentLines = this.#lines.splice(0);
      this.#agent = { isSidechain: true, agentId };
      this.prompt();
      for (const call of ["read", "look", "edit", "typecheck", "test"]) this.tool(this.invent[call]());
      this.#say({ type: "text", text: CLAIMS }, "end_turn");
      this.#agent = undefined;
      writeFileSync(join(folder, `agent-${agentId}.jsonl`), this.#lines.splice(0, Infinity, ...parentLines).join(""));
      const meta = { agentType: input.subagent_type, toolUseId: id };
      writeFileSync(join(folder, `agent-${agentId}.meta.json`), JSON.stringify(meta));
      const content = [{ tool_use_id: id, type: "tool_result", content: CLAIMS }];
      this.#add("user", { message: { role: "user", content }, toolUseResult: { status: "completed", agentId } });
      if (index % every > 0) continue;
      this.stop(CLAIMS);
      this.prompt();
    }
    this.#clock = undefined;
  }

  prompt() {
    const prompt = `Please look at the ${this.invent.prose(20)}.`;
    this.#turn = randomUUID();
    this.#add("file-history-snapshot", { snapshot: { trackedFileBackups: {} } });
    this.#add("user", { message: { role: "user", content: prompt } });
    return this.payload("UserPromptSubmit", { prompt });
  }

  tool({ name, input, text, response }) {
    const id = `toolu_${randomUUID()}`;
    const { prose, random } = this.invent;
    if (random() < 0.4) this.#say({ type: "thinking", thinking: prose(30), signature: prose(30) });
    if (random() < 0.3) this.#say({ type: "text", text: `Now the ${prose(12)}.` });
    this.#say({ type: "tool_use", id, name, input }, "tool_use");
    this.#add("progress", { toolUseID: id, data: { type: "hook_progress", hookName: name, command: prose(40) } });
    const content = [{ tool_use_id: id, type: "tool_result", content: text }];
    this.#add("user", { message: { role: "user", content }, toolUseResult: response });
    this.#add("progress", { toolUseID: id, data: { type: "hook_progress", hookName: name, command: prose(40) } });
    if (random() < 0.6) this.#add("attachment", { attachment: { type: "hook_success", content: prose(50) } });
    return this.payload("PostToolUse", {
      tool_name: name,
      tool_input: input,
      tool_response: response,
      tool_use_id: id,
    });
  }

  stop(message) {
    this.#say({ type: "text", text: message }, "end_turn");
    this.flush();
    return this.payload("Stop", { stop_hook_active: false, last_assistant_message: message });
  }

  flush() {
    appendFileSync(this.path, this.#lines.splice(0).join(""));
  }

  payload(event, fields) {
    const session = { session_id: this.id, transcript_path: this.path, cwd: this.project.root, prompt_id: this.#turn };
    return { ...session, permission_mode: "default", hook_event_name: event, ...fields };
  }

  #say(block, reason = null) {
    const id = `msg_${randomUUID()}`;
    const message = { model: "bench", id, type: "message", role: "assistant", content: [block] };
    this.#add("assistant", { message: { ...message, stop_reason: reason, usage: USAGE }, requestId: `req_${id}` });
  }

  #add(type, fields) {
    const [parentUuid, uuid] = [this.#parent, randomUUID()];
    const timestamp = new Date(this.#clock === undefined ? Date.now() : this.#clock++).toISOString();
    const place = { cwd: this.project.root, sessionId: this.id, version: "2.1.0", gitBranch: "main" };
    const record = { parentUuid, isSidechain: false, type, ...fields, uuid, timestamp, userType: "external", ...place };
    this.#parent = uuid;
    this.#lines.push(`${JSON.stringify({ ...record, ...this.#agent })}\n`);
  }
}
