// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the rows are JavaScript source
import { describe, expect, test } from "vitest";
import { rollout } from "./rollout.ts";

/** Commands are named for how they end. `slow` outlasts its call and one poll. */
const ANSWERS = {
  pass: { exit_code: 0, output: "all\ngood\n" },
  fail: { exit_code: 1, output: 'one "bad"},{\nthing\n' },
  slow: { session_id: 7, output: "begun\n" },
};
const POLLS = [
  { session_id: 7, output: "more\n" },
  { exit_code: 0, output: "done\n" },
];
const [PASS, FAIL] = ["pass: ok, output", "fail: failed, output"];
const RUN = "const run = (cmd) => tools.exec_command({ cmd });";
const BOTH = `${RUN} const cmds = ["pass", "fail"]; const rs = await Promise.all(cmds.map(run));`;
const SHELL = "const sh = (command) => tools.shell_command({ command });";
const PATCH = "*** Begin Patch\n*** Add File: a.js\n+1\n*** End Patch";

/** Really runs a row's script, against tools that only answer, and gives what Codex would record of it. */
async function printedBy(source) {
  const polls = [...POLLS];
  const items = [];
  const answer = ({ output, ...status }) => ({
    chunk_id: "a1",
    wall_time_seconds: 0.5,
    ...status,
    original_token_count: 3,
    output,
  });
  const tools = {
    async exec_command({ cmd }) {
      // The first to start is the last to end.
      if (cmd === "pass") await new Promise((resolve) => setTimeout(resolve, 1));
      return answer(ANSWERS[cmd] ?? ANSWERS.pass);
    },
    write_stdin: async () => answer(polls.shift()),
    async shell_command({ command }) {
      const { exit_code: code, output } = ANSWERS[command];
      const report = `Exit code: ${code}\nWall time: 0.5 seconds\nOutput:\n${output}`;
      return code === 0 ? report : Promise.reject(report);
    },
    apply_patch: async () => ({}),
    update_plan: async () => ({}),
    launch: async () => ({ lines: ["a", "b"] }),
  };
  const text = (value) => items.push(typeof value === "string" ? value : (JSON.stringify(value) ?? "undefined"));
  try {
    await new (async () => {}).constructor("tools", "text", source)(tools, text);
    return ended("completed", ...items);
  } catch (error) {
    return ended("failed", ...items, `Script error:\n${error}`);
  }
}

const ended = (how, ...items) =>
  [`Script ${how}\nWall time 0.9 seconds\nOutput:\n`, ...items].map((text) => ({ text }));
const item = (payload) => ({ type: "response_item", payload });
const exec = (input, id = "call_1") => item({ type: "custom_tool_call", name: "exec", call_id: id, input });
const answered = (output, id = "call_1") => item({ type: "custom_tool_call_output", call_id: id, output });
const event = (payload) => ({ type: "event_msg", timestamp: 5000, payload });

async function stepsOf(records) {
  const state = rollout.initialState();
  const steps = [];
  for (const record of [{ type: "session_meta", payload: { id: "s", cwd: "/p" } }, ...records]) {
    steps.push(...rollout.read(record, state));
    await rollout.prepare(state);
  }
  return steps;
}

/** Says "output" only of a command's own, whole output. */
function told(steps) {
  return steps.flatMap(({ type, id, call }) => {
    if (type !== "call") return type === "gap" ? "gap" : [];
    const { status, output, lost } = steps.findLast((step) => step.type === "result" && step.id === id).result;
    if (call.kind !== "shell") return `${call.kind}: ${status}`;
    const own = call.command === "slow" ? "begun\nmore\ndone\n" : (ANSWERS[call.command] ?? ANSWERS.pass).output;
    const seen = output?.trim() === own.trim() ? "output" : JSON.stringify(output);
    return [`${call.command}: ${status}`, seen, lost && `lost ${lost}`].filter(Boolean).join(", ");
  });
}

describe("a script", () => {
  test.each([
    ['text(await tools.exec_command({ cmd: "fail" }))', [FAIL]],
    [`${RUN} text(JSON.stringify(await run("pass"), null, 2))`, [PASS]],
    [`${RUN} text((await run("fail")).output)`, ["fail: unknown, output"]],
    [`${RUN} await run("fail"); text("exit_code: 0")`, ["fail: unknown"]],
    [`${RUN} const { exit_code, output } = await run("fail"); text(output.trim()); text(exit_code)`, [FAIL]],
    [`${RUN} const r = await run("fail"); text(r.exit_code === 0 ? "yes" : "no")`, ["fail: unknown"]],
    [`${RUN} const r = await run("pass"); text(r.exit_code === 0 ? "yes" : "no")`, ["pass: ok"]],
    [`${RUN} const r = await run("fail"); if (r.exit_code) text(r.output)`, [FAIL]],
    [`${RUN} const r = await run("slow"); text("exit " + (r.exit_code ?? 0))`, ["slow: unknown"]],
    [`${RUN} const r = await run("fail"); text("exit " + (r.exit_code ?? "none") + r.output)`, [FAIL]],
    [`${RUN} text((await run("pass")).output.slice(-5))`, ['pass: unknown, "good\\n", lost start']],
    [`${RUN} text((await run("pass")).output.slice(0, 500))`, ["pass: unknown, output"]],
    [
      `${RUN} text((await run("pass")).output.split("\\n").slice(-2).join("\\n"))`,
      ['pass: unknown, "good\\n", lost start'],
    ],
    [`${RUN} text((await run("fail")).output.split("\\n").filter((line) => /x/.test(line)).join())`, ["fail: unknown"]],
    [`${RUN} const r = await run("pass"); for (const line of r.output.split("\\n")) text(line); text(r)`, [PASS]],
    [`${BOTH} rs.forEach((r) => text(r))`, [PASS, FAIL]],
    [`${BOTH} text(rs)`, [PASS, FAIL]],
    [`${BOTH} for (let i = 0; i < rs.length; i++) text({ i, ...rs[i] })`, [PASS, FAIL]],
    [`${BOTH} for (const [i, r] of rs.entries()) text(\`\${cmds[i]} \${r.exit_code}\\n\${r.output}\`)`, [PASS, FAIL]],
    [`${BOTH} text(rs.map((r, i) => \`## \${cmds[i]} (\${r.exit_code})\\n\${r.output}\`).join("\\n"))`, [PASS, FAIL]],
    [
      `${BOTH} text(JSON.stringify({ b: rs[1].output, a: rs[0].output, code: rs[1].exit_code }))`,
      ["pass: unknown, output", FAIL],
    ],
    [`${BOTH} text(rs.map((r) => r.output).join("\\n"))`, ["pass: unknown", "fail: unknown"]],
    [`${BOTH} text(rs[0].output + rs[1].output)`, ["pass: unknown", "fail: unknown"]],
    [`${BOTH} rs.sort((a, b) => b.exit_code - a.exit_code); rs.forEach(text)`, ["pass: unknown", "fail: unknown"]],
    [`${RUN} (await Promise.allSettled([run("pass"), run("fail")])).forEach((r, i) => text({ i, r }))`, [PASS, FAIL]],
    [
      `${RUN} await Promise.all(["pass", "fail"].map(async (c) => text(await run(c))))`,
      ["pass: unknown", "fail: unknown"],
    ],
    [`${RUN} await Promise.all(["pass", "fail"].map((c) => run(c).then((r) => text({ c, r }))))`, [PASS, FAIL]],
    [
      `${RUN} const rs = []; await Promise.all(["pass", "fail"].map(async (c) => rs.push(await run(c)))); text(rs)`,
      ["pass: unknown", "fail: unknown"],
    ],
    [`${RUN} async function show(c) { text(await run(c)) } await show("pass"); await show("fail")`, [PASS, FAIL]],
    [
      `${RUN} for (const c of ["fail", "pass"]) { const r = await run(c); text(r); if (r.exit_code !== 0) break }`,
      [FAIL],
    ],
    [`${RUN} if ((await run("fail")).exit_code === 0) await run("pass")`, ["fail: unknown", "gap"]],
    [`${RUN} for (const [k, c] of Object.entries({ a: "pass" })) text({ [k]: await run(c) })`, [PASS]],
    [
      'const { exec_command: x } = tools; text(await x({ cmd: ["a", String.raw`\\b`, JSON.stringify("c")].join(" ") }))',
      ['a \\b "c": ok, output'],
    ],
    [
      `${RUN} let r = await run("slow"); text(r); while (r.session_id) text((r = await tools.write_stdin({ session_id: r.session_id })))`,
      ["slow: ok, output"],
    ],
    [
      `${RUN} let r = await run("slow"), all = r.output; while (r.exit_code === undefined) { r = await tools.write_stdin({ session_id: r.session_id, chars: "" }); all += r.output } text({ code: r.exit_code, all })`,
      ["slow: ok, output"],
    ],
    [`${RUN} text(await run("slow"))`, ['slow: background, "begun\\n"']],
    [`${RUN} const r = await run("pass"); text(r); text(await run("cat " + r.output))`, [PASS, "tool: unknown"]],
    [`${RUN} for (const c of (await tools.launch({})).lines) await run(c)`, ["tool: unknown", "gap"]],
    [`${RUN} await new Promise((resolve) => run("pass").then(resolve))`, ["gap"]],
    ['const all = tools; await all.exec_command({ cmd: "pass" })', ["gap"]],
    [`${SHELL} text(await sh("pass")); text(await sh("fail")); text(await sh("pass"))`, [PASS, FAIL]],
    [`${SHELL} text(JSON.stringify({ a: await sh("pass") }))`, [PASS]],
    [
      `${SHELL} const out = []; for (const c of ["fail", "pass"]) try { out.push(await sh(c)) } catch (e) { out.push(String(e)) } text(out.join("\\n"))`,
      [FAIL, PASS],
    ],
    [`${SHELL} text(await Promise.all([sh("pass"), sh("fail")]))`, ["pass: unknown", "fail: unknown"]],
    [`${SHELL} await sh("pass"); await sh("fail")`, ["pass: unknown", "gap"]],
    [`${RUN} text(await tools.apply_patch(${JSON.stringify(PATCH)})); text(await run("pass"))`, ["edit: ok", PASS]],
    [`${RUN} text(await run("pass")); await run(\`echo \${HOME}\`)`, [PASS]],
    [`${RUN} await run("pass"`, []],
    ["await tools.update_plan({})", []],
  ])("%s", async (source, expected) => {
    expect(told(await stepsOf([exec(source), answered(await printedBy(source))]))).toEqual(expected);
  });

  test.each([
    ["never ends", "while (true) {}"],
    ["recurses", "const f = () => f(); f()"],
    ["doubles a string", 'let s = "a"; for (;;) s += s'],
    ["doubles a list", "let a = [1]; for (;;) a = a.concat(a)"],
    ["branches too often", 'for (let i = 0; i < 99; i++) if (load("x")) i += 0'],
  ])("that %s leaves a gap", async (_, source) => {
    expect(told(await stepsOf([exec(`${RUN} ${source}`), answered(ended("completed"))]))).toEqual(["gap"]);
  });
});

describe("a script in its rollout", () => {
  const ONE = exec(`${RUN} text(await run("pass"))`);
  const YIELDED = answered("Script running with cell ID 3\nWall time 10.0 seconds\nOutput:\n");
  const WAIT = item({ type: "function_call", name: "wait", call_id: "call_2", arguments: '{"cell_id":"3"}' });
  const RESULT = ended("completed", JSON.stringify(ANSWERS.pass));
  const REPLY = event({ type: "agent_message", message: "Done." });
  const SLOW = [exec(`${RUN} text(await run("slow"))`), answered(ended("completed", JSON.stringify(ANSWERS.slow)))];
  const poll = (printed, text, id) => [
    exec(`text((await tools.write_stdin({ session_id: 7 }))${printed})`, id),
    answered(ended("completed", text), id),
  ];
  const recorded = event({
    type: "exec_command_end",
    call_id: "exec-1",
    command: "pass",
    exit_code: 0,
    aggregated_output: ANSWERS.pass.output,
  });

  test.each([
    ["ends in a later wait", [ONE, YIELDED, WAIT, answered(RESULT, "call_2")], [PASS]],
    ["still runs at the reply", [ONE, YIELDED, REPLY], ["gap"]],
    ["ends after the reply", [ONE, YIELDED, REPLY, WAIT, answered(RESULT, "call_2")], ["gap", "gap"]],
    ["is terminated", [ONE, YIELDED, WAIT, answered(ended("terminated"), "call_2")], ["gap"]],
    ["is aborted", [ONE, answered("aborted by user after 2s")], ["gap"]],
    ["printed what it cannot have", [ONE, answered(ended("completed", "fine"))], ["pass: unknown"]],
    ["has its command recorded too", [ONE, recorded, answered(RESULT)], [PASS]],
    [
      "is polled without a status",
      [...SLOW, ...poll(".output", "more\n", "a")],
      ['slow: unknown, "begun\\nmore\\n", lost end'],
    ],
    [
      "is polled to its end",
      [...SLOW, ...poll("", JSON.stringify(POLLS[0]), "a"), ...poll("", JSON.stringify(POLLS[1]), "b")],
      ["slow: ok, output"],
    ],
  ])("%s", async (_, records, expected) => {
    expect(told(await stepsOf(records))).toEqual(expected);
  });

  test("runs in its workdir, and before a patch that Codex recorded first", async () => {
    const source = `await tools.exec_command({ cmd: "pass", workdir: "web" }); await tools.apply_patch("")`;
    const patched = event({ type: "patch_apply_end", call_id: "exec-1", success: true, changes: {} });
    const steps = await stepsOf([exec(source), patched, answered(ended("completed"))]);
    expect(steps.filter(({ type }) => type === "call")).toMatchObject([
      { call: { kind: "edit" }, at: 5000 },
      { call: { cwd: "/p/web" }, startedAt: 4999 },
    ]);
  });
});
