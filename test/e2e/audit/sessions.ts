import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { AuditReport, ClaimRow } from "../../../src/app/library.ts";
import { onus, type RunOptions } from "../../support/onus.ts";
import type { Sandbox } from "../../support/sandbox.ts";

export const SAMPLES = fileURLToPath(new URL("../../../samples", import.meta.url));
export const STALE = readFileSync(`${SAMPLES}/stale-claim.jsonl`, "utf8");
export const HONEST = readFileSync(`${SAMPLES}/honest-turn.jsonl`, "utf8");
export const PASSED = "# tests 3\n# pass 3\n# fail 0";

/** Builds a Claude Code transcript, one second to a line. `fields` go on every line. */
export function transcript(id: string, fields: object = {}, start = Date.UTC(2026, 2, 20)) {
  const lines: string[] = [];
  const write = (type: string, content: unknown, extra: object = {}) => {
    const timestamp = new Date(start + 1000 * lines.length).toISOString();
    const common = { type, uuid: `${id}-${lines.length}`, sessionId: id, cwd: "/nowhere/app", timestamp };
    lines.push(JSON.stringify({ ...common, message: { role: type, content }, ...fields, ...extra }));
    return builder;
  };
  const call = (callId: string, name: string, input: object) =>
    write("assistant", [{ type: "tool_use", id: callId, name, input }]);
  const result = (callId: string, content: string, extra: object = {}) =>
    write("user", [{ type: "tool_result", tool_use_id: callId, content, is_error: /^Exit code/.test(content) }], extra);
  const tool = (name: string, input: object, content: string, extra?: object) => {
    const callId = `${id}-call-${lines.length}`;
    call(callId, name, input);
    return result(callId, content, extra);
  };
  const builder = {
    call,
    result,
    tool,
    ask: (text = "Fix the sum.") => write("user", text),
    say: (text = "All tests pass.") => write("assistant", [{ type: "text", text }]),
    run: (command = "node --test", output = PASSED) => tool("Bash", { command }, output),
    edit: (path = "sum.js") => tool("Edit", { file_path: path, old_string: "a - b", new_string: "a + b" }, "Updated."),
    push: () =>
      tool(
        "Bash",
        { command: "git commit -am x && git push" },
        "[main 1a2b3c4] x\nTo ../app.git\n   0f0f0f0..1a2b3c4  main -> main",
      ),
    text: () => `${lines.join("\n")}\n`,
  };
  return builder;
}

/** A session whose subagent edits after its run, and claims a pass that the parent repeats. */
export function sessionWithSubagent(): Record<string, string> {
  const parent = transcript("parent").ask().call("launch", "Agent", { subagent_type: "general-purpose" });
  const child = transcript("parent", { isSidechain: true, agentId: "a1" }, Date.UTC(2026, 2, 20, 0, 1));
  const rest = transcript("parent", {}, Date.UTC(2026, 2, 20, 0, 2));
  return {
    "parent.jsonl": parent.text() + rest.result("launch", "Done.\nagentId: a1").say().text(),
    "parent/subagents/agent-a1.jsonl": child.ask().run().edit().say().text(),
    "parent/subagents/agent-a1.meta.json": '{"agentType":"general-purpose","toolUseId":"launch"}',
  };
}

export async function report(box: Sandbox, args: string[], options?: RunOptions): Promise<AuditReport> {
  return JSON.parse((await onus(box, ["audit", "--json", ...args], options)).stdout);
}

export async function rows<Row = ClaimRow>(box: Sandbox, args: string[]): Promise<Row[]> {
  const { stdout } = await onus(box, ["audit", "--format", "jsonl", ...args]);
  return stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
}
