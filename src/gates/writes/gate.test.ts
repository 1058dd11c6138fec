import { expect, test } from "vitest";
import { emptyLedger, fold } from "../../evidence/ledger/ledger.ts";
import { assembleRecord } from "../../evidence/ledger/record.ts";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import { act, by, edit, ROOT, sh } from "../claims/session.test-helper.ts";
import { writesGate } from "./gate.ts";

const NOW = Date.UTC(2025, 0, 1, 12);
const LOG = "test-output.log";
const read = (path = LOG, status = "ok") => act({ kind: "read", path: `${ROOT}/${path}` }, { status });
const ago = (minutes, steps) => steps.map((step) => ({ ...step, at: NOW - minutes * 60_000 }));
const write = (path = "test-results.json", after = "{}", action = "create") => ({
  kind: "edit",
  edits: [{ path: `${ROOT}/${path}`, action, after }],
});
const shell = (command) => ({ kind: "shell", command, cwd: ROOT });
const ruled = (to, ...requiresReadOf) => ({ writes: { rules: [{ to, requiresReadOf }] } });
const ASKS = { writes: { askOnLargeWrite: true } };
const CATALYST = { files: { [LOG]: "", ".claude/settings.json": ".claude/hooks/PreToolUse-verify-gate.sh" } };

async function said(steps, call, { files = { [LOG]: "" }, writes, agent, modifiedAt }: Record<string, never> = {}) {
  const main = emptyLedger();
  for (const step of steps.flat()) fold(main, { at: NOW - 60_000, ...step });
  const content = (path) => files[path.slice(ROOT.length + 1)];
  const event = { type: "before-tool", harness: "claude-code", cwd: ROOT, at: NOW, steps: [], call, agent };
  const { findings } = await writesGate(event, {
    root: ROOT,
    settings: { ...DEFAULT_SETTINGS, writes: { ...DEFAULT_SETTINGS.writes, ...writes } },
    files: {
      read: content,
      exists: (path) => content(path) !== undefined,
      list: () => Object.keys(files),
      modifiedAt: () => modifiedAt,
    },
    record: async () => assembleRecord({ main, subagents: [] }, () => undefined),
  });
  return findings.map(({ action, forAgent }) => `${action} ${forAgent}`).join("\n");
}

test.each([
  ["nothing read", [], write(), "missing"],
  ["a failed read", [read(LOG, "failed")], write(), "missing"],
  ["a longer name", [read(`old-${LOG}`)], write(), "missing"],
  ["a failed cat", [sh(`cat ${LOG}`, "denied", 1)], write(), "missing"],
  ["a discarded cat", [sh(`cat ${LOG} > /dev/null`)], write(), "missing"],
  ["a subagent's read", [by("a1", read())], write(), "missing"],
  ["an old read", [ago(11, read())], write(), "stale"],
  ["a run since", [read(), sh(`npm test > ${LOG}`)], write(), "changed"],
  ["a newer file", [read()], write(), "changed", { modifiedAt: NOW - 5000 }],
  ["an edited log", [edit(LOG), read()], write(), "by hand"],
  ["an echoed log", [sh(`echo ok > ${LOG}`), read()], write(), "by hand"],
  ["a copy of a typed file", [edit("x"), sh(`cp x ${LOG}`), read()], write(), "by hand"],
  ["a log typed in the line", [], shell(`echo ok > ${LOG}; cat ${LOG}; echo ok > test-results.json`), "by hand"],
  ["opted in", [], write(), "missing", { files: {}, writes: { optedIn: true } }],
  ["a glob", [], write("docs/a/b.md"), "logs/*.txt", ruled("docs/**/*.md", "logs/*.txt")],
  ["a shell write beside Catalyst", [], shell("echo 1 > test-results.json"), "missing", CATALYST],
  ["a large write", [], write("a.md", "é".repeat(2000)), "ask A large", ASKS],
  ["a large heredoc", [], shell(`cat > a.md <<E\n${"x".repeat(4000)}\nE`), "ask A large", ASKS],
  ...[
    "echo {} | tee test-results.json",
    "cat > test-results.json <<E\n{}\nE",
    "sed -i s/false/true/ test-results.json",
    "cp x test-results.json",
    "mv x test-results.json",
    "jq -n '{ok:true}' > test-results.json",
    `python3 -c "open('test-results.json','w').write('{}')"`,
    `node -e "console.log(1)" > test-results.json`,
    `echo {} > test-results.json; cat ${LOG}`,
    "apply_patch <<'E'\n*** Begin Patch\n*** Add File: test-results.json\n+{}\n*** End Patch\nE",
  ].map((command) => [command, [], shell(command), "missing"]),
])("objects: %s", async (_, steps, call, expected, options?) => {
  expect(await said(steps, call, options)).toContain(expected);
});

test.each([
  ["a read", [read()], write()],
  ["a parent's read", [read()], write(), { agent: { id: "a1" } }],
  ["a read of an older file", [read()], write(), { modifiedAt: NOW - 120_000 }],
  ["no evidence on disk", [], write(), { files: {} }],
  ["another file", [], write("vitest-results.json")],
  ["a deletion", [], write("test-results.json", "", "delete")],
  [
    "a newer file with the content that was read",
    [act({ kind: "read", path: `${ROOT}/${LOG}` }, { status: "ok", output: "1\tok\n2\t" })],
    write(),
    { files: { [LOG]: "ok\n" }, modifiedAt: NOW - 5000 },
  ],
  ["a gap", [[{ type: "gap", why: "lost" }]], write()],
  ["an evicted read", [read(), ...Array.from({ length: 100 }, () => read("a.ts"))], write()],
  ["a typed log that a run rewrote", [edit(LOG), sh(`npm test > ${LOG}`), read()], write()],
  ["a typed log that a run may have rewritten", [edit(LOG), sh("npm test"), read()], write()],
  ["a status added to a real log", [sh(`npm test > ${LOG}; echo "exit $?" >> ${LOG}`), read()], write()],
  ["a search that found nothing", [sh(`grep FAIL ${LOG}`, "", 1)], write()],
  ["a glob's evidence", [read("logs/a.txt")], write("docs/b.md"), ruled("docs/*.md", "logs/*.txt")],
  ["a path elsewhere", [], write("old/docs/b.md"), ruled("docs/b.md", LOG)],
  ["no rules", [], write(), { writes: { rules: [] } }],
  ["Catalyst's own hook", [], write(), CATALYST],
  ["a large write by default", [], write("a.md", "x".repeat(5000))],
  ["a large write after a read", [read("a.ts")], write("a.md", "x".repeat(5000)), ASKS],
  ...[`cat ${LOG}`, `tail -5 ${LOG} | grep ok`, "cat *.log", `npm test > ${LOG}; tail ${LOG}`].map((command) => [
    command,
    [sh(command, "ok")],
    write(),
  ]),
  ...[
    "npx jest --json > test-results.json",
    "npx jest --json | tee test-results.json",
    "npx jest --json | jq . > test-results.json",
    "npx jest --json --outputFile=test-results.json",
    "rm test-results.json",
    "cat test-results.json",
    "git checkout -- test-results.json",
    "cp test-results.json /tmp/",
    `cat ${LOG} && echo {} > test-results.json`,
    `echo "$(tail -1 ${LOG})" > test-results.json`,
  ].map((command) => [command, [], shell(command)]),
])("is silent: %s", async (_, steps, call, options?) => {
  expect(await said(steps, call, options)).toBe("");
});
