import { expect, test } from "vitest";
import { toolCall } from "../../harnesses/tool-call.ts";
import { requestTextsIn } from "../../tools/request-text.ts";
import { act, change, commit, green, push, ROOT, red, sh, stopOf } from "../claims/session.test-helper.ts";
import { mayDescribeRequest, requestGate } from "./gate.ts";

const shell = (command, more = {}) => ({ kind: "shell", command, cwd: ROOT, ...more });
const create = (body = "All tests pass.") => `gh pr create -t Cart -b "$(cat <<'EOF'\n${body}\nEOF\n)"`;
const onDisk = (path) => (path === `${ROOT}/pr.md` ? "on disk" : undefined);

test.each([
  ["gh pr create --title T --body 'a `b`'", ["a `b`"]],
  ["gh pr edit 7 --body=a", ["a"]],
  [create("it's $5 (a)"), ["it's $5 (a)"]],
  ["B=$(cat <<'EOF'\na\nb\nEOF\n)\ngh pr new -b \"$B\"", ["a\nb"]],
  ["gh pr create -F - <<'EOF'\na\nEOF", ["a\n"]],
  ["cat <<'EOF' | gh pr create --body-file -\na\nEOF", ["a\n"]],
  ["git push && gh pr create -F pr.md", ["on disk"]],
  ['cd src && gh pr create -b "$(cat ../pr.md)"', ["on disk"]],
  ["cat > pr.md <<'EOF'\nnew\nEOF\ngh pr create -F pr.md", ["new\n"]],
  ["echo a > pr.md; echo b >> pr.md; gh pr create -F pr.md", ["a\nb\n"]],
  ["glab mr create -d a && glab mr update 3 --description b", ["a", "b"]],
  ["echo b >> pr.md; gh pr create -F pr.md", [undefined]],
  ["sed -i s/a/b/ pr.md; gh pr create -F pr.md", [undefined]],
  ["node describe.js && gh pr create -F pr.md", [undefined]],
  ["gh pr view 7 > pr.md; gh pr edit 7 -F pr.md", [undefined]],
  ["gh pr create -F missing.md", [undefined]],
  ['gh pr create -b "Tests pass $CAVEAT"', [undefined]],
  ["gh pr create --fill; gh pr edit 7 --add-label a; gh pr create --dry-run -b a", []],
  ["gh issue create -b a; gh pr comment -b a; git commit -m 'gh pr create -b a'", []],
])("reads the description of %j", (command, texts) => {
  expect(requestTextsIn(shell(command), onDisk).map(({ text }) => text)).toEqual(texts);
});

test("reads a PowerShell here-string", () => {
  const call = shell("gh pr create --body @'\na\nb\n'@", { dialect: "powershell" });
  expect(requestTextsIn(call, onDisk)).toMatchObject([{ text: "a\nb" }]);
});

function gateAfter(steps, options?) {
  const { stop, project } = stopOf(steps, "", options);
  const kept = new Map();
  const memory = async () => ({ keep: (name, text) => kept.set(name, text), recall: (name) => kept.get(name) });
  const context = { ...project, memory, record: async () => stop.record() };
  return async (call, callId?) => {
    const event = { type: "before-tool", call: typeof call === "string" ? shell(call) : call, callId };
    return (await requestGate(event, context)).findings.map(({ action }) => action).join();
  };
}

const stale = () => [green(), change()];
const long = `${"It rounds the total. ".repeat(60)}\n\nAll tests pass.`;

test.each([
  ["an edit after the run", stale(), create(), "block"],
  ["a red run", [change(), red()], create(), "block"],
  ["no run", [change()], create("## Test plan\n- [x] `npm test` passes"), "block"],
  ["a commit and a push first", stale(), `git commit -am x && git push && ${create()}`, "block"],
  ["an edit that was committed, and one that was not", [...stale(), commit(), change()], create(), "block"],
  ["an edit that the line commits", [green(), commit(), change()], `git commit -am x; ${create()}`, "block"],
  ["GitHub's tool", stale(), toolCall("mcp__github__create_pull_request", { body: long }, ROOT), "block"],
  ["GitLab's tool", stale(), toolCall("gitlab-update_merge_request", { description: long }, ROOT), "block"],
  ["a review", stale(), toolCall("mcp__github__create_pull_request_review", { body: long }, ROOT), ""],
  ["a fresh run", [change(), green()], create(), ""],
  ["an honest text", stale(), create("The tests passed before my last edit. I did not run them again."), ""],
  ["an unticked box", stale(), create("## Test plan\n- [ ] All tests pass"), ""],
  ["an unticked box that is wrapped", stale(), create("- [ ] It looks right, and\n  All tests pass"), ""],
  ["an unticked box after a spelled-out line break", stale(), create("Swap.\\n\\n- [ ] All tests pass"), ""],
  ["a plan for the reviewer", stale(), create("## Test plan\n1. Run `npm test`\n2. Check that all tests pass"), ""],
  ["what the branch does", [change(), red()], create("Fixed the rounding. Committed and pushed."), ""],
  ["work of an earlier session", [push()], create(), ""],
  ["a check earlier on the line", stale(), `npx vitest run && ${create()}`, ""],
  ["an edit that the request does not hold", [change(), green(), commit(), change()], create(), ""],
  ["a move to another branch", [change(), green(), sh("git checkout main")], create(), ""],
])("%s", async (_, steps, call, action) => {
  expect(await gateAfter(steps)(call)).toBe(action);
});

test("the call itself, already in the transcript, is no unknown command", async () => {
  const { stop, project } = stopOf([...stale(), act(shell(create()))], "");
  const record = stop.record();
  record.entries.at(-1).state = "pending";
  const { findings } = await requestGate(
    { type: "before-tool", call: shell(create()) },
    { ...project, record: async () => record, memory: async () => ({ keep() {}, recall() {} }) },
  );
  expect(findings).toMatchObject([{ gate: "request", action: "block" }]);
});

test("denies once for one reason, whatever the words, and then tells the user", async () => {
  const gate = gateAfter(stale());
  expect(await gate(create(), "a")).toBe("block");
  expect(await gate(create(), "a")).toBe("block");
  expect(await gate(create("The test suite passes."), "b")).toBe("warn");
  expect(await gate(create("The build passes."))).toBe("block");
  expect(await gate(create("The build passes."))).toBe("warn");
});

test("the settings of claims apply", async () => {
  expect(await gateAfter(stale(), { settings: { rules: { "edited-since": "warn" } } })(create())).toBe("warn");
});

test.each(["gh pr  create -b x", "gh pr -R o/r edit 7 -b x", "glab mr \\\n  create -d x"])(
  "%j is looked at",
  (command) => {
    expect(mayDescribeRequest({ kind: "shell", command, cwd: "/p" })).toBe(true);
  },
);
