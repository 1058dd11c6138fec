import { describe, expect, test } from "vitest";
import { AT_THE_START } from "../../src/harnesses/claude-code/install.ts";
import { AS_SYSTEM_MESSAGE, type HookCommands } from "../../src/harnesses/installer.ts";
import { type Machine, machine, PAYLOAD } from "../support/hook-machine.ts";
import { LACKS_PWSH, PWSH } from "../support/pwsh.ts";

const pwsh = (it: Machine, line: string, input = PAYLOAD) => it.run(line, input, PWSH);
const perShell = (commands: HookCommands, use = {}) => commands.perShell(use).powershell ?? commands.single(use);

/** How each harness hands its entry to PowerShell. */
const CALLERS: Record<string, (it: Machine, commands: HookCommands) => ReturnType<typeof pwsh>> = {
  "Copilot and Codex": (it, commands) => pwsh(it, perShell(commands)),
  "Claude Code and Gemini": (it, { single }) =>
    pwsh(it, `${single()}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`),
  Cursor: (it, { single }) => pwsh(it, `'${PAYLOAD}' | & { $input | ${single()} }`, ""),
};

const started = (copy: string) => ({ status: 0, stdout: `${copy} hook ${PAYLOAD}\n`, stderr: "" });
const SILENT = { status: 0, stdout: "", stderr: "" };

describe.skipIf(LACKS_PWSH)("hook entries in PowerShell", () => {
  test.each(Object.entries(CALLERS))("%s: both scopes start Onus, and a teammate without it goes on", (_name, call) => {
    const it = machine("win32");
    it.nodeOnPath();
    expect(call(it, it.commands("user"))).toMatchObject(started("recorded"));
    expect(call(it, it.commands("project"))).toMatchObject(started("recorded"));
    it.removeLauncher();
    expect(call(it, it.commands("project"))).toMatchObject(SILENT);
  });

  test("a project takes its own copy before a global one, and is silent without Node", () => {
    const it = machine("win32");
    const line = perShell(it.commands("project"));
    it.removeLauncher();
    it.shimOnPath();
    expect(pwsh(it, line)).toMatchObject(SILENT);
    it.nodeOnPath();
    expect(pwsh(it, line)).toMatchObject(started("path"));
    it.projectCopy();
    expect(pwsh(it, line)).toMatchObject(started("project"));
  });

  test("a teammate without Onus is told when a session starts, and not again", () => {
    const it = machine("win32");
    it.removeLauncher();
    const line = it.commands("project").single(AS_SYSTEM_MESSAGE);
    expect(JSON.parse(pwsh(it, line, '{"source":"startup"}').stdout).systemMessage).toContain("npm install");
    expect(pwsh(it, line, '{"source":"compact"}')).toMatchObject(SILENT);
  });

  test("a teammate is told until the Claude Code plugin is on", () => {
    const it = machine("win32");
    it.removeLauncher();
    const line = it.commands("project").single(AT_THE_START);
    expect(pwsh(it, line)).toMatchObject({ stdout: expect.stringContaining("not installed"), stderr: "" });
    it.setPlugin(true);
    expect(pwsh(it, line)).toMatchObject(SILENT);
  });

  test("the user's command exits 0 with Node or Onus gone", () => {
    const it = machine("win32");
    const line = it.commands("user").single();
    expect(pwsh(it, line)).toMatchObject({ status: 0, stdout: "" });
    it.nodeOnPath();
    it.removeOnus();
    expect(pwsh(it, line)).toMatchObject({ status: 0, stdout: expect.stringContaining("Onus is off") });
  });
});
