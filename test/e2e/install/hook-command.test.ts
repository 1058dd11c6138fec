import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { AT_THE_START } from "../../../src/harnesses/claude-code/install.ts";
import { firstHookCommands, hookCommands, isOurCommand } from "../../../src/harnesses/hook-command.ts";
import { AS_SYSTEM_MESSAGE, type InstallScope } from "../../../src/harnesses/installer.ts";
import { type Machine, machine, PAYLOAD } from "../../support/hook-machine.ts";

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
  const { single, perShell } = it.commands(scope);
  for (const command of [single({ event: "stop" }), perShell({ event: "stop" }).command]) {
    expect(it.run(command)).toMatchObject({ status: 0, stdout: `${copy} hook stop ${PAYLOAD}\n`, stderr: "" });
  }
});

test.each<[InstallScope, (machine: Machine) => unknown, string]>([
  ["user", () => {}, "recorded"],
  ["project", () => {}, "recorded"],
  ["project", (it) => [it.removeLauncher(), it.shimOnPath()], "path"],
])("the %s command starts Onus in bash, as it is laid out on Windows", (scope, prepare, copy) => {
  const it = machine("win32");
  it.nodeOnPath();
  prepare(it);
  expect(it.run(it.commands(scope).single())).toMatchObject({
    status: 0,
    stdout: `${copy} hook ${PAYLOAD}\n`,
    stderr: "",
  });
});

test.each([
  ["lacks a library", "#!/bin/sh\nexit 127"],
  ["has no loader", "#!/no/such/loader"],
  ["aborts", "#!/bin/sh\nkill -ABRT $$"],
])("a recorded Node that %s gives way to another", (_name, text) => {
  const it = machine();
  it.replaceNode(text);
  it.nodeOnPath();
  expect(it.run(it.commands("user").single())).toMatchObject({ status: 0, stdout: `recorded hook ${PAYLOAD}\n` });
});

test("when no Node can start Onus, the user is told that it is off", () => {
  const it = machine();
  it.replaceNode("#!/bin/sh\nexit 127");
  it.replaceOnus("process.exit(127)");
  expect(it.run(it.commands("user").single())).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Onus is off"),
  });
});

test.each<InstallScope>(["user", "project"])("ending the %s command ends Onus", async (scope) => {
  const it = machine();
  it.replaceOnus(
    'process.on("SIGTERM", () => process.exit(42)); console.log(process.pid); setTimeout(() => {}, 20000);',
  );
  const shell = spawn("/bin/bash", ["-c", it.commands(scope).single()], { cwd: it.cwd, env: it.env });
  const pid = Number(await once(shell.stdout, "data"));
  shell.kill();
  await once(shell, "exit");
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test.each<[string, (machine: Machine) => unknown]>([
  ["nothing", () => {}],
  ["only Node", (it) => it.nodeOnPath()],
  ["the dev dependency and no Node", (it) => it.projectCopy()],
  ["the unrelated onus package", (it) => [it.nodeOnPath(), it.onusOnPath(UNRELATED)]],
])("a teammate who has %s is told how to install Onus when a session starts, and only then", (_name, prepare) => {
  const it = machine();
  it.removeLauncher();
  prepare(it);
  const { single, perShell } = it.commands("project");
  const silent = { status: 0, stdout: "", stderr: "" };
  expect(it.run(single())).toMatchObject(silent);
  expect(it.run(perShell().command)).toMatchObject(silent);
  for (const start of [single(AS_SYSTEM_MESSAGE), perShell(AS_SYSTEM_MESSAGE).command]) {
    const { status, stdout } = it.run(start, '{"source":"startup"}', "/bin/sh");
    expect([status, JSON.parse(stdout)]).toEqual([0, { systemMessage: expect.stringMatching(/^.*npm install.*$/) }]);
    expect(it.run(start, '{"source":"compact"}')).toMatchObject(silent);
  }
});

test.each([true, false])("a teammate whose Claude Code plugin is set to %s is told only if it is off", (isOn) => {
  const it = machine();
  it.removeLauncher();
  it.setPlugin(isOn);
  const { stdout } = it.run(it.commands("project").single(AT_THE_START), '{"source":"startup"}');
  expect(stdout.includes("not installed")).toBe(!isOn);
});

test("with Onus removed, the user is told at a stop and tools go ahead", () => {
  const it = machine();
  it.removeOnus();
  it.onusOnPath(UNRELATED);
  const stop = it.run(it.commands("user").single());
  expect([stop.status, JSON.parse(stop.stdout).systemMessage]).toEqual([0, expect.stringContaining("Onus is off")]);
  expect(it.run(it.commands("user").single(), '{"hook_event_name":"PreToolUse"}')).toMatchObject({
    status: 0,
    stdout: "",
    stderr: "",
  });
  it.removeLauncher();
  expect(it.run(it.commands("user").single())).toMatchObject({
    status: 0,
    stdout: "",
    stderr: expect.stringContaining("onus-gate.sh is missing"),
  });
});

test.each<InstallScope>(["user", "project"])(
  "the %s command suits Cursor: no comment opener, and stdin by here-document",
  (scope) => {
    const it = machine();
    expect(it.commands(scope).single()).not.toMatch(/\/\/|\/\*/);
    expect(it.run(`${it.commands(scope).single()} <<'END'\n${PAYLOAD}\nEND`, "").stdout).toBe(
      `recorded hook ${PAYLOAD}\n`,
    );
  },
);

test("the commands never change, because trust in them and their removal both depend on the text", () => {
  const runtime = { node: "/opt/node", script: "C:\\My Tools\\onus-gate\\dist\\onus.cjs", platform: "linux" as const };
  const windows = { ...runtime, platform: "win32" as const };
  const env = { HOME: "/home/dev" };
  const commands = [
    hookCommands("user", env, runtime).single(),
    firstHookCommands("user", windows)?.single(),
    hookCommands("user", env, windows).single(),
    hookCommands("project", env, runtime).perShell().command,
    hookCommands("project", env, runtime).single(),
  ];
  expect(commands.every(isOurCommand)).toBe(true);
  expect(commands.join("\n")).toMatchInlineSnapshot(`
    "/bin/sh -c '[ -r "$0" ] && . "$0"; echo "$0 is missing" >&2' '/home/dev/.local/share/onus/onus-gate.sh' hook
    node "C:/My Tools/onus-gate/dist/onus.cjs" hook
    node "/home/dev/.local/share/onus/onus-gate.cjs" hook ; exit 0
    /bin/sh -c 'd=. p=node_modules/onus-gate/dist/onus.cjs l=~/.local/share/onus/onus-gate.sh; while [ ! -f $d/$p ] && [ -d $d/.. ] && [ ! $d -ef $d/.. ]; do d=$d/..; done; onus_script=$d/$p; [ -r "$l" ] && . "$l"; [ -f $d/$p ] || onus_script=$(command -p readlink -f "$(command -v onus)" 2>&-); case $onus_script in *onus-gate/dist/onus.cjs) command -v node >/dev/null && node "$onus_script" "$@";; esac; exit 0' onus-gate hook
    set onus_input; set onus_skip \\"'"; $ErrorActionPreference = "SilentlyContinue"; $onus_copy = "node_modules/onus-gate/dist/onus.cjs"; $onus_dir = (Get-Location).ProviderPath; $onus_all = @(while ($onus_dir) { "$onus_dir/$onus_copy"; $onus_dir = [IO.Path]::GetDirectoryName($onus_dir) }); $onus_all += @(Convert-Path ~/.local/share/onus/onus-gate.cjs); foreach ($onus_bin in Get-Command onus -CommandType Application) { $onus_all += "$(Split-Path $onus_bin.Path)/$onus_copy" }; if (!(Get-Command node -CommandType Application)) { $onus_all = @() }; foreach ($onus_script in $onus_all) { if ([IO.File]::Exists($onus_script)) { if ($onus_input) { $onus_input | node $onus_script hook } else { node $onus_script hook }; exit 0 } }; exit 0; "'\\"; exec /bin/sh -c 'd=. p=node_modules/onus-gate/dist/onus.cjs l=~/.local/share/onus/onus-gate.sh; while [ ! -f $d/$p ] && [ -d $d/.. ] && [ ! $d -ef $d/.. ]; do d=$d/..; done; onus_script=$d/$p; [ -r "$l" ] && . "$l"; [ -f $d/$p ] || onus_script=$(command -p readlink -f "$(command -v onus)" 2>&-); case $onus_script in *onus-gate/dist/onus.cjs) ;; *) onus_script=\${onus_script%onus}$p;; esac; [ -f "$onus_script" ] && command -v node >/dev/null && node "$onus_script" "$@" && exit 0; exit 0' onus-gate hook"
  `);
});
