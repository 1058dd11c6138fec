import { spawnSync } from "node:child_process";
import { chmodSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { launchers } from "../../src/app/commands/install/launcher.ts";
import { hookCommands } from "../../src/harnesses/hook-command.ts";
import type { InstallScope } from "../../src/harnesses/installer.ts";
import { PWSH_ENV } from "./pwsh.ts";
import { sandbox, writeFiles } from "./sandbox.ts";

export const SCRIPT = "node_modules/onus-gate/dist/onus.cjs";
export const PAYLOAD = '{"hook_event_name":"Stop","text":"é"}';

/** Stands where a copy of Onus would, and says which copy was started and with what. */
const reporter = (name: string) =>
  `#!/usr/bin/env node\nconsole.log("${name}", ...process.argv.slice(2), require("fs").readFileSync(0, "utf8").trim());`;

export type Machine = ReturnType<typeof machine>;

/** A home with an awkward name, in which Onus was installed with a Node that is not on PATH. */
export function machine(platform: NodeJS.Platform = "linux") {
  const box = sandbox();
  const home = join(box.home, platform === "win32" ? "O'Neil & co (é)" : `*it's a "$HOME" \\ \`x\``);
  const runtime = { node: join(home, "nvm/node"), script: join(home, SCRIPT), platform };
  const env = { HOME: home, PATH: join(box.home, "prefix/bin"), ...PWSH_ENV };
  const cwd = join(box.project, "a/[b]");
  const link = (target: string, path: string) => {
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path);
  };
  const program = (path: string, text: string) => {
    rmSync(path, { force: true });
    writeFiles("/", { [path]: text });
    chmodSync(path, 0o755);
  };
  writeFiles("/", { [runtime.script]: reporter("recorded"), ...launchers(env, runtime) });
  link(process.execPath, runtime.node);
  // conda-forge's pwsh is a script that needs it.
  link("/usr/bin/dirname", join(env.PATH, "dirname"));
  writeFiles(cwd, { file: "" });
  return {
    env,
    cwd,
    removeNode: () => rmSync(runtime.node),
    replaceNode: (text: string) => program(runtime.node, text),
    removeOnus: () => rmSync(runtime.script),
    replaceOnus: (text: string) => program(runtime.script, text),
    removeLauncher: () => rmSync(join(home, ".local"), { recursive: true }),
    setPlugin: (isOn: boolean) =>
      writeFiles(home, { ".claude/settings.json": `{ "enabledPlugins": { "onus@onus-gate": ${isOn} } }` }),
    nodeOnPath: () => link(process.execPath, join(env.PATH, "node")),
    projectCopy: () => writeFiles(box.project, { [SCRIPT]: reporter("project") }),
    onusOnPath: (script = SCRIPT) => {
      program(join(box.home, script), reporter("path"));
      link(join(box.home, script), join(env.PATH, "onus"));
    },
    /** As npm lays out a global package on Windows. */
    shimOnPath: () => {
      program(join(env.PATH, SCRIPT), reporter("path"));
      program(join(env.PATH, "onus"), "#!/bin/sh\n");
    },
    commands: (scope: InstallScope) => hookCommands(scope, env, runtime),
    run: (command: string, input = PAYLOAD, shell = "/bin/bash") =>
      spawnSync(shell, ["-c", command], { cwd, env, input, encoding: "utf8" }),
  };
}
