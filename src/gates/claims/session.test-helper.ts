import { emptyLedger, fold } from "../../evidence/ledger/ledger.ts";
import { assembleRecord } from "../../evidence/ledger/record.ts";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import { NO_FILES } from "../../model/workspace.ts";
import { judgeStop } from "../../session/judge-stop.ts";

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

export const gap = () => [{ type: "gap", why: "a line is damaged" }];

export const STRICT = { settings: { preset: "strict" } };
export const change = () => edit("src/cart.ts");
export const green = () => sh("npx vitest run", PASS);
export const red = () => sh("npx vitest run", FAIL, 1);
export const greenFile = (file = "src/cart.test.ts") => sh(`npx vitest run ${file}`, PASS_FEW);
export const commit = (hash = "1a2b3c4") => sh("git commit -am x", `[main ${hash}] x\n 1 file changed`);
export const push = (hash = "1a2b3c4") => sh("git push", `To ../shop.git\n   0f0f0f0..${hash}  main -> main`);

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

/** What git would answer, live. The real program is asked in the end-to-end tests. */
function gitOf({ commits = [], unpushed }) {
  return { hasCommit: (hash) => commits.includes(hash), unpushedCommits: () => unpushed };
}

/** A session that ends in this reply, and its project. */
export function stopOf(steps, text, { files, settings, agent = "", git, capacity }: Record<string, never> = {}) {
  const main = emptyLedger("", capacity);
  const all = [{ type: "session", cwd: ROOT }, ...prompt(), ...steps.flat(), { type: "message", text, agent }];
  for (const step of all) fold(main, step);
  const record = () => assembleRecord({ main, subagents: [] }, () => undefined);
  const project = {
    root: ROOT,
    settings: { ...DEFAULT_SETTINGS, ...settings },
    files: files ? filesOf(files) : NO_FILES,
    live: git && gitOf(git),
  };
  return { stop: { agent, text, at: main.clock, line: 0, path: "", session: main.session, record }, project };
}

export function judge(steps, text, options?) {
  const { stop, project } = stopOf(steps, text, options);
  return judgeStop(stop, project);
}
