import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { HARNESSES } from "../../src/harnesses/registry.ts";
import { identify } from "../../src/harnesses/transcript-file.ts";
import { DEFAULT_SETTINGS } from "../../src/model/settings.ts";
import { NO_FILES } from "../../src/model/workspace.ts";
import { findStop, judgeStop } from "../../src/session/judge-stop.ts";

export const CWD = "/home/dev/project";
export const PASSED = "# tests 2\n# pass 2\n# fail 0\n";
export const FAILED = "# tests 2\n# pass 1\n# fail 1\n";
export const PATCH = "*** Begin Patch\n*** Update File: src/sum.js\n@@\n-a + b\n+b + a\n*** End Patch";

export const header = (fields: object = {}) => ({
  type: "session_meta",
  payload: { id: "thread", cwd: CWD, ...fields },
});
export const event = (type: string, fields: object = {}) => ({ type: "event_msg", payload: { type, ...fields } });
export const history = (type: string, fields: object) => ({ type: "response_item", payload: { type, ...fields } });
export const item = (type: string, fields: object, timing: object = {}) =>
  event("item_completed", { item: { type, ...fields }, ...timing });
export const told = (role: string, text: string) => history("message", { role, content: [{ text }] });
export const call = (id: string, name: string, input: object | string) =>
  typeof input === "string"
    ? history("custom_tool_call", { call_id: id, name, input })
    : history("function_call", { call_id: id, name, arguments: JSON.stringify(input) });
export const output = (id: string, text: string) => history("function_call_output", { call_id: id, output: text });

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "onus-codex-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Record `n` is stamped `timeOf(n)`. */
export function writeRollout(records: object[], path = join(temporaryFolder(), "rollout.jsonl")): string {
  const lines = records.map((record, index) => ({ timestamp: new Date(timeOf(index)).toISOString(), ...record }));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  return path;
}

export function timeOf(index: number): number {
  return Date.UTC(2026, 0, 5, 12, 0, index);
}

/** The last reply's verdicts, with the reason standing for `unsupported`. */
export async function verdictsOf(path: string): Promise<string> {
  const file = await identify(path, HARNESSES);
  if (file?.harness.id !== "codex") throw new Error(`${path} was not taken for Codex's`);
  const stop = await findStop(file, {});
  const { judgements } = judgeStop(stop, { root: CWD, settings: DEFAULT_SETTINGS, files: NO_FILES });
  return judgements.map((judged) => (judged.verdict === "unsupported" ? judged.reason : judged.verdict)).join();
}
