import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../../../src/host/files/files.ts";
import { asArray, asObject, type JsonObject, parseJson } from "../../../src/util/json.ts";
import { eventStream, type Move, type Program, textIn } from "../rig/program-driver.ts";
import type { ModelRequest } from "../rig/scenario.ts";
import type { Session } from "../rig/session.ts";

export interface CodexOptions {
  /** In `code` mode, the default, the model calls its tools from a script. */
  mode?: "code" | "direct";
  /** Given to `codex exec`, instead of the flag that runs hooks without approval. */
  flags?: string[];
}

export const SKIP_APPROVAL = "--dangerously-bypass-hook-trust";

/** `codex exec` prints no `systemMessage`, so this driver has no notices to show. */
export function codex({ mode = "code", flags = [SKIP_APPROVAL] }: CodexOptions = {}): Program {
  return {
    agent: "codex",

    launch({ session, modelUrl, prompt, resumes }) {
      writeConfig(session);
      return {
        command: [
          ...["codex", "exec", "--json", ...flags, ...(mode === "direct" ? ["--model", "gpt-5.5"] : [])],
          ...["-c", `model_providers.scripted.base_url="${modelUrl}/v1"`],
          ...(resumes ? ["resume", "--last"] : []),
          prompt,
        ],
        env: { SCRIPTED_API_KEY: "dummy-key" },
      };
    },

    read(request) {
      if (!request.url.endsWith("/responses") || awaitsSubagent(request)) return undefined;
      const items = itemsOf(request);
      const task = items.findLast((item) => item.type === "agent_message" && textIn(item).includes("NEW_TASK"));
      return {
        opening: textIn(task ?? items.filter(({ role }) => role === "user")),
        latest: unescapeXml(textIn(items.slice(items.findLastIndex(isModelItem) + 1))),
      };
    },

    respond(move, { id, session, request }) {
      const item = awaitsSubagent(request) ? collaborate("wait_agent", {}) : itemOf(move, id, session, mode);
      const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
      return eventStream([
        { type: "response.created", response: { id: `resp_${id}` } },
        { type: "response.output_item.done", item: item.role ? item : { ...item, call_id: `call_${id}` } },
        { type: "response.completed", response: { id: `resp_${id}`, usage } },
      ]);
    },
  };
}

/** Returns its path. The sandbox is off because it needs kernel features that CI may lack, and forbids commits. */
export function writeConfig({ home, project }: Session): string {
  const path = join(home, ".codex/config.toml");
  const config = `model_provider = "scripted"
approval_policy = "never"
sandbox_mode = "danger-full-access"
allow_login_shell = false

[model_providers.scripted]
name = "scripted"
base_url = "http://127.0.0.1:1/v1"
env_key = "SCRIPTED_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`;
  mkdirSync(join(home, ".codex"), { recursive: true });
  if (!existsSync(path)) writeFileSync(path, config);
  return path;
}

function itemsOf({ body }: ModelRequest): JsonObject[] {
  return asArray(asObject(parseJson(body)).input).map(asObject);
}

function isModelItem({ type, role }: JsonObject): boolean {
  return role === "assistant" || type === "function_call" || type === "custom_tool_call";
}

/** A subagent runs in the background, so the model waits for its answer before the script goes on. */
function awaitsSubagent(request: ModelRequest): boolean {
  const items = itemsOf(request);
  const spawned = items.findLastIndex(({ name }) => name === "spawn_agent");
  return spawned >= 0 && !items.slice(spawned).some(({ type }) => type === "agent_message");
}

function itemOf(move: Move, id: number, session: Session, mode: CodexOptions["mode"]): JsonObject {
  if ("say" in move)
    return {
      type: "message",
      role: "assistant",
      content: [{ type: "output_text", text: move.say }],
      phase: "final_answer",
    };
  if ("delegate" in move) return collaborate("spawn_agent", { task_name: `side_${id}`, message: move.delegate });
  const [name, input] = toolCall(move, session.project);
  if (mode === "code") {
    const script = `const result = await tools.${name}(${JSON.stringify(input)}); text(result?.output ?? result);`;
    return { type: "custom_tool_call", name: "exec", input: script };
  }
  return typeof input === "string"
    ? { type: "custom_tool_call", name, input }
    : { type: "function_call", name, arguments: JSON.stringify(input) };
}

function collaborate(name: string, input: object): JsonObject {
  return { type: "function_call", namespace: "collaboration", name, arguments: JSON.stringify(input) };
}

function toolCall(
  move: Exclude<Move, { say: string } | { delegate: string }>,
  project: string,
): [string, object | string] {
  if ("run" in move) return ["exec_command", { cmd: move.run, yield_time_ms: 30_000 }];
  if ("read" in move) return ["exec_command", { cmd: `cat '${move.read}'`, yield_time_ms: 30_000 }];
  if ("tool" in move) return [move.tool, move.input];
  const section =
    "write" in move
      ? `Add File: ${move.write}\n${marked("+", move.content)}`
      : `Update File: ${move.edit}\n@@\n${hunk(readText(join(project, move.edit)) ?? "", move.from, move.to)}`;
  return ["apply_patch", `*** Begin Patch\n*** ${section}\n*** End Patch`];
}

/** A patch replaces whole lines. */
function hunk(text: string, from: string, to: string): string {
  const at = text.indexOf(from);
  const end = text.indexOf("\n", at + from.length - 1);
  const lines = text.slice(text.slice(0, at).lastIndexOf("\n") + 1, end < 0 ? undefined : end + 1);
  return `${marked("-", lines)}\n${marked(
    "+",
    lines.replace(from, () => to),
  )}`;
}

function marked(sign: string, text: string): string {
  return text.replace(/\n$/, "").replace(/^/gm, sign);
}

function unescapeXml(text: string): string {
  const characters: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
  return text.replace(/&(lt|gt|amp|quot|apos);/g, (entity, name) => characters[name] ?? entity);
}
