import { expect, test } from "vitest";
import { emptyLedger, fold } from "../../src/evidence/ledger/ledger.ts";
import { assembleRecord } from "../../src/evidence/ledger/record.ts";
import { DEFAULT_SETTINGS } from "../../src/model/settings.ts";
import { NO_FILES } from "../../src/model/workspace.ts";
import { judgeStop } from "../../src/session/judge-stop.ts";

export const ROOT = "/home/dev/shop";

export const PASS = " Test Files  3 passed (3)\n      Tests  31 passed (31)\n";
export const PASS_FEW = " Test Files  1 passed (1)\n      Tests  4 passed (4)\n";
export const FAIL = " Test Files  1 failed | 2 passed (3)\n      Tests  2 failed | 29 passed (31)\n";
export const PY_PASS = "12 passed in 0.31s\n";
export const PY_FAIL = "1 failed, 11 passed in 0.35s\n";

let calls = 0;

export function act(call, result?) {
  const id = `call-${calls++}`;
  return [{ type: "call", id, call }, ...(result ? [{ type: "result", id, result }] : [])];
}

export function sh(command, output = "", exitCode = 0) {
  return act({ kind: "shell", command, cwd: ROOT }, { status: exitCode === 0 ? "ok" : "failed", exitCode, output });
}

export function ended(command, result) {
  return act({ kind: "shell", command, cwd: ROOT }, result);
}

export function edit(path, before = "const limit = 1;", after = "const limit = 2;", status = "ok") {
  const absolute = path.startsWith("/") ? path : `${ROOT}/${path}`;
  return act(
    { kind: "edit", edits: [{ path: absolute, action: before === "" ? "create" : "update", before, after }] },
    { status },
  );
}

export const tool = (name, input, output = "") => act({ kind: "tool", name, input }, { status: "ok", output });
export const by = (agent, steps) => steps.map((step) => ({ ...step, agent }));
export const prompt = (text = "Go on.") => [{ type: "prompt", text }];
export const subagent = (task, agentType = "general-purpose") =>
  act({ kind: "subagent", agentType }, { status: "ok", task });

function filesOf(contents) {
  const paths = Object.keys(contents).map((path) => `${ROOT}/${path}`);
  return {
    read: (path) => contents[path.slice(ROOT.length + 1)],
    exists: (path) => paths.some((known) => known === path || known.startsWith(`${path}/`)),
    list: (folder) => [
      ...new Set(
        paths
          .filter((path) => path.startsWith(`${folder}/`))
          .map((path) => path.slice(folder.length + 1).split("/")[0]),
      ),
    ],
  };
}

export function judge(steps, text, { files, settings, agent = "" }: Record<string, never> = {}) {
  const main = emptyLedger();
  const all = [{ type: "session", cwd: ROOT }, ...prompt(), ...steps.flat(), { type: "message", text, agent }];
  for (const step of all) fold(main, step);
  const record = () => assembleRecord({ main, subagents: [] }, () => undefined);
  const project = {
    root: ROOT,
    settings: { ...DEFAULT_SETTINGS, ...settings },
    files: files ? filesOf(files) : NO_FILES,
  };
  return judgeStop({ agent, text, at: main.clock, line: 0, path: "", session: main.session, record }, project);
}

/** A row is a name, the steps, the final message, the verdict or reason of each of its claims, and any options. */
export function judges(rows) {
  test.each(rows.map(([name, steps, text, expected, options]) => ({ name, steps, text, expected, options })))(
    "$name: $expected",
    ({ steps, text, expected, options }) => {
      const { judgements } = judge(steps, text, options);
      const details = judgements.map(({ detail }) => detail).join("\n");
      expect(judgements.map(({ reason, verdict }) => reason ?? verdict).join(" "), details).toBe(expected);
    },
  );
}
