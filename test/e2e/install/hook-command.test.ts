import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { launcherText } from "../../../src/app/commands/install/launcher.ts";
import { hookCommand, isOurCommand, launcherPath } from "../../../src/harnesses/hook-command.ts";
import type { InstallScope } from "../../../src/harnesses/installer.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";

const SCRIPT = "node_modules/onus-gate/dist/onus.cjs";
const PAYLOAD = '{"hook_event_name":"Stop"}';

/** Stands where a copy of Onus would, and says which copy was started and with what. */
const reporter = (name: string) =>
  `#!/usr/bin/env node\nconsole.log("${name}", ...process.argv.slice(2), require("fs").readFileSync(0, "utf8").trim());`;

/** A home with an awkward name, in which Onus was installed with a Node that is not on PATH. */
function machine() {
  const box = sandbox();
  const home = join(box.home, `*it's a "$HOME" \\ \`x\``);
  const runtime = { node: join(home, "nvm/node"), script: join(home, SCRIPT), platform: process.platform };
  const env = { HOME: home, PATH: join(box.home, "prefix/bin") };
  const launcher = launcherPath(env);
  const link = (target: string, path: string) => {
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  };
  writeFiles("/", { [runtime.script]: reporter("recorded"), [launcher]: launcherText(runtime) });
  link(process.execPath, runtime.node);
  writeFiles(box.project, { "a/b/file": "" });
  return {
    removeNode: () => rmSync(runtime.node),
    removeOnus: () => rmSync(runtime.script),
    removeLauncher: () => rmSync(launcher),
    nodeOnPath: () => link(process.execPath, join(env.PATH, "node")),
    projectCopy: () => writeFiles(box.project, { [SCRIPT]: reporter("project") }),
    onusOnPath: (script = SCRIPT) => {
      writeFiles(box.home, { [script]: reporter("path") });
      chmodSync(join(box.home, script), 0o755);
      link(join(box.home, script), join(env.PATH, "onus"));
    },
    command: (scope: InstallScope) => hookCommand(scope, env, runtime),
    run: (command: string, input = PAYLOAD) =>
      spawnSync("/bin/bash", ["-c", command], { cwd: join(box.project, "a/b"), env, input, encoding: "utf8" }),
  };
}

type Machine = ReturnType<typeof machine>;
const UNRELATED = "node_modules/onus/dist/onus.cjs";

test.each<[InstallScope, string, (machine: Machine) => unknown, string]>([
  ["user", "a bare PATH", () => {}, "recorded"],
  ["user", "a project that brings its own copy", (it) => it.projectCopy(), "recorded"],
  ["user", "Node upgraded", (it) => [it.removeNode(), it.nodeOnPath()], "recorded"],
  ["user", "Onus moved", (it) => [it.removeOnus(), it.onusOnPath()], "path"],
  ["project", "a dev dependency and a bare PATH", (it) => it.projectCopy(), "project"],
  ["project", "a dev dependency alone", (it) => [it.projectCopy(), it.removeLauncher(), it.nodeOnPath()], "project"],
  ["project", "the user's launcher", () => {}, "recorded"],
  ["project", "onus on PATH", (it) => [it.removeLauncher(), it.nodeOnPath(), it.onusOnPath()], "path"],
])("the %s command starts Onus, given %s", (scope, _name, prepare, copy) => {
  const it = machine();
  prepare(it);
  expect(it.run(`${it.command(scope)} stop`)).toMatchObject({
    status: 0,
    stdout: `${copy} hook stop ${PAYLOAD}\n`,
    stderr: "",
  });
});

test.each<[string, (machine: Machine) => unknown]>([
  ["nothing", () => {}],
  ["only Node", (it) => it.nodeOnPath()],
  ["the dev dependency and no Node", (it) => it.projectCopy()],
  ["the unrelated onus package", (it) => [it.nodeOnPath(), it.onusOnPath(UNRELATED)]],
])("the project command is silent for a teammate who has %s", (_name, prepare) => {
  const it = machine();
  it.removeLauncher();
  prepare(it);
  expect(it.run(it.command("project"))).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("with Onus removed, the user is told at a stop and tools go ahead", () => {
  const it = machine();
  it.removeOnus();
  it.onusOnPath(UNRELATED);
  const stop = it.run(it.command("user"));
  expect([stop.status, JSON.parse(stop.stdout).systemMessage]).toEqual([0, expect.stringContaining("Onus is off")]);
  expect(it.run(it.command("user"), '{"hook_event_name":"PreToolUse"}')).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "",
  });
  it.removeLauncher();
  expect(it.run(it.command("user"))).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("onus-gate.sh is missing"),
  });
});

test.each<InstallScope>(["user", "project"])(
  "the %s command suits Cursor: no comment opener, and stdin by here-document",
  (scope) => {
    const it = machine();
    expect(it.command(scope)).not.toMatch(/\/\/|\/\*/);
    expect(it.run(`${it.command(scope)} <<'END'\n${PAYLOAD}\nEND`, "").stdout).toBe(`recorded hook ${PAYLOAD}\n`);
  },
);

test("the commands never change, because trust in them and their removal both depend on the text", () => {
  const runtime = { node: "/opt/node", script: "C:\\My Tools\\onus-gate\\dist\\onus.cjs" };
  const commands = [
    hookCommand("user", { HOME: "/home/dev" }, { ...runtime, platform: "linux" }),
    hookCommand("user", { HOME: "/home/dev" }, { ...runtime, platform: "win32" }),
    hookCommand("project", {}, { ...runtime, platform: "linux" }),
  ];
  expect(commands.every(isOurCommand)).toBe(true);
  expect(commands.join("\n")).toMatchInlineSnapshot(`
    "/bin/sh -c '[ -r "$0" ] && . "$0"; echo "$0 is missing" >&2' '/home/dev/.local/share/onus/onus-gate.sh' hook
    node "C:/My Tools/onus-gate/dist/onus.cjs" hook
    /bin/sh -c 'd=. p=node_modules/onus-gate/dist/onus.cjs l=~/.local/share/onus/onus-gate.sh; while [ ! -f $d/$p ] && [ -d $d/.. ] && [ ! $d -ef $d/.. ]; do d=$d/..; done; onus_script=$d/$p; [ -r "$l" ] && . "$l"; [ -f $d/$p ] || onus_script=$(command -p readlink -f "$(command -v onus)" 2>&-); case $onus_script in *onus-gate/dist/onus.cjs) command -v node >/dev/null && node "$onus_script" "$@";; esac; exit 0' onus-gate hook"
  `);
});
