import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const TIMER = fileURLToPath(new URL("timer.py", import.meta.url));
const PEER = "proof-of-done==0.1.1";

/** Installs the peer under `folder`, and gives the folder of its programs. */
export function installPeer(folder) {
  const programs = join(folder, "venv", "bin");
  execFileSync("python3", ["-m", "venv", dirname(programs)]);
  execFileSync(join(programs, "pip"), ["install", "--quiet", "--disable-pip-version-check", PEER]);
  return programs;
}

/** Installs one build of Onus under `folder`, with a home of its own, and gives the means to time it. */
export function setUp(folder, onus, programs) {
  const home = join(folder, "home");
  const state = join(home, ".local", "state", "onus");
  // Nothing is inherited: NODE_EXTRA_CA_CERTS alone can treble the time of bare Node, which flatters every ratio.
  const env = { HOME: home, PATH: [dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter) };
  mkdirSync(home, { recursive: true });
  execFileSync(process.execPath, [onus, "install", "--agent", "claude-code"], { env, cwd: home, stdio: "pipe" });
  const { hooks } = JSON.parse(readFileSync(join(home, ".claude", "settings.json"), "utf8"));
  const time = (command, payload) => timed(join(programs, "python"), command, payload, { env, cwd: home });
  const commandsFor = ({ hook_event_name: event, tool_name: tool }) =>
    (hooks[event] ?? [])
      .filter(({ matcher }) => matcher === undefined || new RegExp(`^(?:${matcher})$`).test(tool))
      .flatMap((entry) => entry.hooks.map(({ command }) => command));
  const projects = {};
  return {
    folder,
    // A harness runs every hook through a shell, so bare Node gets that one shell too.
    bare: () => time(["/bin/sh", "-c", 'exec "$0" -e 0', process.execPath]),
    hook: (payload) => total(commandsFor(payload).map((command) => time(["/bin/sh", "-c", command], payload))),
    onus: (...args) => time([process.execPath, onus, ...args]),
    peer: (...args) => time([join(programs, "proof-of-done"), ...args]),
    peerStop: (payload) =>
      time([join(programs, "proof-of-done"), "hook", "stop", "--data-dir", join(folder, "peer-state")], payload),
    firedAt: () => statSync(join(state, "fired", "claude-code")).mtimeMs,
    journals: () => contents(join(state, "sessions"), "journal.jsonl"),
    /** The logged decisions about a session, oldest first. */
    decisions: (sessionId) =>
      contents(join(state, "decisions"), ".jsonl")
        .split("\n")
        .filter((line) => line.includes(sessionId))
        .map((line) => JSON.parse(line)),
    project(count) {
      projects[count] ??= repository(join(folder, `project-${count}`), count, env);
      return projects[count];
    },
  };
}

/** The cost of several processes, one after another. */
export function total(costs) {
  const sum = (figure) => costs.reduce((all, cost) => all + cost[figure], 0);
  const megabytes = Math.max(0, ...costs.map((cost) => cost.megabytes));
  return { wall: sum("wall"), cpu: sum("cpu"), megabytes, stdout: costs.map(({ stdout }) => stdout).join("") };
}

function contents(folder, suffix) {
  return (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
    .filter((name) => name.endsWith(suffix))
    .sort()
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");
}

function timed(python, command, payload, options) {
  const input = payload ? JSON.stringify(payload) : "";
  const { stdout, stderr } = spawnSync(python, ["-S", TIMER, ...command], {
    ...options,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const cost = JSON.parse(stderr.trim().split("\n").at(-1));
  if (cost.status !== 0) throw new Error(`${command.join(" ")} exited ${cost.status}: ${stderr}`);
  return { ...cost, stdout };
}

function repository(root, count, env) {
  const files = Array.from({ length: count }, (_, index) => `src/part-${Math.floor(index / 25)}/file-${index}.ts`);
  const scripts = { test: "vitest run", typecheck: "tsc --noEmit" };
  const anHourAgo = Date.now() / 1000 - 3600;
  for (const file of files) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), `export const name = "${file}";\n`.repeat(25));
    // Git reads again every file that is as new as its index.
    utimesSync(join(root, file), anHourAgo, anHourAgo);
  }
  writeFileSync(join(root, "package.json"), JSON.stringify({ name: "shop", scripts }));
  const settings = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) {
    execFileSync("git", [...settings, ...args], { cwd: root, env, stdio: "ignore" });
  }
  return { root, files };
}
