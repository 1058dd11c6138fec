import { execFileSync } from "node:child_process";
import { appendFileSync, chmodSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { gitProject, writeFiles } from "../../support/sandbox.ts";
import { treeOf } from "./tree.ts";

const PLUGIN = ".config/opencode/plugins/onus.js";
const INSTALL = ["install", "--agent", "opencode"];

test.for(["user", "project"])("uninstall leaves nothing of a %s install, even an edited one", async (scope) => {
  const box = gitProject();
  const file = scope === "user" ? join(box.home, PLUGIN) : join(box.project, ".opencode/plugins/onus.js");
  const folder = scope === "user" ? join(box.home, ".config") : box.project;
  writeFiles(box.home, { ".config/opencode/opencode.json": "{}" });
  const before = treeOf(folder);
  await onus(box, [...INSTALL, "--scope", scope]);
  expect((await onus(box, [...INSTALL, "--scope", scope])).stdout).toContain("already installed");
  appendFileSync(file, "// mine\n");
  expect((await onus(box, ["doctor"])).stdout).toContain("The file was edited");
  expect((await onus(box, ["uninstall", "--scope", scope])).stdout).toMatch(/OpenCode: removed.*\n {2}Backup: /);
  expect(treeOf(folder)).toEqual(before);
});

test("someone else's plugin of the same name is neither replaced nor removed", async () => {
  const box = gitProject();
  writeFiles(box.home, { [PLUGIN]: "export default {};\n" });
  expect(await onus(box, INSTALL)).toMatchObject({ status: 2, stderr: expect.stringContaining("not written by Onus") });
  await onus(box, ["uninstall"]);
  expect(readFileSync(join(box.home, PLUGIN), "utf8")).toBe("export default {};\n");
});

test("the plugin reaches Onus from a home whose name would end a template", async () => {
  const base = gitProject();
  const home = join(base.home, "a`b${c}\\d");
  mkdirSync(home);
  const box = { ...base, env: { ...base.env, HOME: home } };
  await onus(box, INSTALL);
  const script = `const { default: plugin } = await import(${JSON.stringify(pathToFileURL(join(base.home, "onus.mjs")))});
    const session = { get: async () => ({ data: {} }), messages: async () => ({ data: [] }) };
    const hooks = await plugin.server({ client: { session }, directory: process.cwd() });
    await hooks["chat.message"]({ sessionID: "ses_1" }, { parts: [] });`;
  writeFiles(base.home, { "onus.mjs": readFileSync(join(home, PLUGIN), "utf8") });
  execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: box.project, env: box.env });
  expect((await onus(box, ["doctor"])).stdout).toMatch(/runnable: yes.*last fired: \d/s);
});

test.for([
  ["1.3.0", /may not load the plugin/],
  ["1.19.5", /OpenCode 1.19.5 cannot hold an answer back/],
  ["opencode v2.2.5", /runnable: yes\n {2}last fired/],
] as const)("doctor on version %s", async ([version, said]) => {
  const box = gitProject();
  writeFiles(box.home, { "bin/opencode": `#!/bin/sh\necho ${version}\n` });
  chmodSync(join(box.home, "bin/opencode"), 0o755);
  await onus(box, INSTALL);
  const { stdout } = await onus(box, ["doctor"], { env: { PATH: join(box.home, "bin") + delimiter + box.env.PATH } });
  expect(stdout).toMatch(said);
});
