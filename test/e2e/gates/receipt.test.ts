import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ONUS, onus } from "../../support/onus.ts";
import { git, gitProject, type Sandbox, sandbox, writeFiles } from "../../support/sandbox.ts";
import { handMade, TRUSTED } from "./session.ts";

const PROJECT = {
  "package.json": '{ "scripts": { "test": "node --test" } }',
  "sum.test.js": 'require("node:test")("sums", () => require("./sum.js"));\n',
  "sum.js": "",
};
const line = async (box: Sandbox) => (await onus(box, ["status", "--line"])).stdout.trim();

/** The agent really runs the command, and the hook hears of it. */
function agentRuns(box: Sandbox, command: string) {
  const { status, stdout } = spawnSync("sh", ["-c", command], { cwd: box.project, env: box.env, encoding: "utf8" });
  const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: `t${Math.random()}` };
  return status === 0
    ? handMade(box).send("PostToolUse", { ...call, tool_response: { stdout, stderr: "" } })
    : handMade(box).send("PostToolUseFailure", { ...call, error: `Exit code ${status}\n${stdout}` });
}

/** Runs the example workflow's last step in a clone, on a machine that has seen nothing. */
function inCi(clone: Sandbox, body: string) {
  const workflow = parse(readFileSync(new URL("../../../examples/receipt-workflow.yml", import.meta.url), "utf8"));
  const script = workflow.jobs.receipt.steps.at(-1).run.replace("node_modules/.bin/onus", `node ${ONUS}`);
  return spawnSync("bash", ["-ec", script], {
    cwd: clone.project,
    env: { ...clone.env, BODY: body },
    encoding: "utf8",
  });
}

test("the agent's own run, with no checks set up, gives a receipt that holds in a fresh clone until the next commit", async () => {
  const box = gitProject(PROJECT);
  expect(await line(box)).toBe("onus: not run");
  writeFiles(box.project, { "sum.js": "throw new Error();\n" });
  await agentRuns(box, "npm test");
  expect(await line(box)).toBe("onus: red (npm test)");
  writeFiles(box.project, { "sum.js": "exports.sum = 2;\n" });
  expect(await line(box)).toBe("onus: changed since (npm test)");
  await agentRuns(box, `cd ${box.project} && DB_HOST=zephyr npm test 2>&1 | tail -20`);
  expect(await line(box)).toMatch(/^onus: green on this tree/);
  expect(await onus(box, ["receipt"])).toMatchObject({
    stdout: expect.stringContaining("No check is known"),
    stderr: expect.stringContaining("sum.js"),
  });

  git(box, "commit", "-qam", "Sum");
  const { stdout: receipt } = await onus(box, ["receipt"]);
  expect(receipt).toMatch(/passed: `DB_HOST=\*\*\* npm test` \(1 passed, run by the agent at [\d :-]+ UTC\)/);
  const clone = sandbox();
  git(clone, "clone", "-q", "--depth=1", `file://${box.project}`, ".");
  const body = `Sums "$(exit 9)".\r\n\r\n${receipt.replaceAll("\n", "\r\n")}`;
  expect(inCi(clone, body)).toMatchObject({ status: 0, stdout: expect.stringContaining("npm test") });
  writeFiles(clone.project, { "README.md": "More.\n" });
  git(clone, "add", "-A");
  git(clone, "commit", "-qm", "One more");
  expect(inCi(clone, body)).toMatchObject({ status: 1, stdout: expect.stringContaining("The receipt is for tree") });
});

test("a receipt names the project's checks that failed or never ran, in each format", async () => {
  const checks = [{ run: "echo report > out.log" }, { run: "false" }];
  const box = gitProject({ ".onus.json": JSON.stringify({ checks: checks.slice(0, 1) }) });
  expect((await onus(box, ["receipt"])).stdout).toContain("not run: `echo report > out.log`");
  await onus(box, ["verify"], { env: TRUSTED });
  expect(await line(box)).toMatch(/green/);
  expect(JSON.parse((await onus(box, ["receipt", "--json"])).stdout)).toMatchObject({
    ok: true,
    tree: git(box, "rev-parse", "HEAD^{tree}"),
    checks: [{ by: "person", listed: true }],
  });

  writeFiles(box.project, { ".onus.json": JSON.stringify({ checks }) });
  git(box, "add", "-A");
  git(box, "commit", "-qm", "Red");
  await onus(box, ["verify"], { env: TRUSTED });
  const { predicate } = JSON.parse((await onus(box, ["receipt", "--format", "in-toto"])).stdout);
  expect(predicate).toMatchObject({ result: "FAILED", failedTests: ["`false`"] });
  const input = (await onus(box, ["receipt"])).stdout;
  const { status, stdout } = await onus(box, ["receipt", "verify", "-", "--json"], { input });
  expect([status, JSON.parse(stdout).reason]).toEqual([1, "not_passed"]);
  expect(await onus(box, ["receipt", "verify", join(box.home, "none")])).toMatchObject({ status: 2, stdout: "" });
  expect(await onus(sandbox(), ["receipt"])).toMatchObject({ status: 2, stdout: "" });
});

test("a repository with a submodule gets a receipt too", async () => {
  const box = gitProject(PROJECT);
  git(box, "-c", "protocol.file.allow=always", "submodule", "add", "-q", gitProject({ a: "a" }).project, "vendor");
  git(box, "commit", "-qm", "Vendor");
  await agentRuns(box, "npm test");
  const isOk = async () => JSON.parse((await onus(box, ["receipt", "--json"])).stdout).ok;
  expect(await isOk()).toBe(true);
  writeFiles(box.project, { "vendor/a": "changed" });
  await agentRuns(box, "npm test");
  expect(await isOk()).toBe(false);
});
