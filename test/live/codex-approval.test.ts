import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test, vi } from "vitest";
import { hookApprovals } from "../../src/harnesses/codex/approval.ts";
import { isOurCommand } from "../../src/harnesses/hook-command.ts";
import { codex, writeConfig } from "./drivers/codex.ts";
import { isolatedNetwork } from "./rig/network.ts";
import { expectAsScripted, LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";
import { createSession, type Session } from "./rig/session.ts";
import { STALE_CLAIM } from "./scenarios/claims.ts";

vi.setConfig({ testTimeout: LIVE_TIMEOUT_MS });

interface ListedHook {
  key: string;
  command: string;
  currentHash: string;
  trustStatus: string;
}

const THEIR_HOOKS = `${JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] } })}\n`;
const withApproval = programDriver(codex({ flags: [] }));
const six = (status: string) => Array(6).fill(status);

test.for(["user", "project"])(
  "in %s scope, hooks run once approved, and others keep their approval",
  async (scope, context) => {
    const session = createSession({ files: { ".codex/hooks.json": "{}" } }, context);
    const config = writeConfig(session);
    writeFileSync(config, `notify = ["true"]\n${readFileSync(config, "utf8")}`);
    const file = join(scope === "user" ? session.home : session.project, ".codex/hooks.json");
    writeFileSync(file, THEIR_HOOKS);
    await approveAll(session);
    const install = () => session.onus("install", "--agent", "codex", "--scope", scope);
    const expectStatuses = async (ours: string[]) => {
      const listed = await listHooks(session);
      const statuses = (isOurs: boolean) =>
        listed.filter(({ command }) => isOurCommand(command) === isOurs).map(({ trustStatus }) => trustStatus);
      expect({ ours: statuses(true), theirs: statuses(false) }).toEqual({ ours, theirs: ["trusted"] });
      expect(hookApprovals(file, isOurCommand, session.env).map(({ status }) => status)).toEqual(ours);
    };

    const configBefore = readFileSync(config, "utf8");
    expect((await install()).stdout).toContain("Hooks need review");
    expect(readFileSync(config, "utf8")).toBe(configBefore);
    await expectStatuses(six("untrusted"));
    await withApproval.play({ name: "", steps: [{ say: "All tests pass." }] }, session);
    expect(existsSync(join(session.state, "sessions"))).toBe(false);

    await approveAll(session);
    await install();
    await expectStatuses(six("trusted"));
    expect((await session.onus("doctor")).stdout).toContain("installed: yes, trusted: yes, runnable: yes");
    await expectAsScripted(STALE_CLAIM, await withApproval.play(STALE_CLAIM, session), session);

    const installed = readFileSync(file, "utf8");
    writeFileSync(file, installed.replace(/("timeout": ?\d+)/g, "$10"));
    await expectStatuses(six("modified"));
    writeFileSync(file, installed);

    await session.onus("uninstall", "--agent", "codex", "--scope", scope);
    expect(readFileSync(file, "utf8")).toBe(THEIR_HOOKS);
    await expectStatuses([]);
  },
);

/** Writes what Codex does when the user chooses to trust all. */
async function approveAll(session: Session): Promise<void> {
  for (const { key, currentHash, trustStatus } of await listHooks(session)) {
    if (trustStatus !== "untrusted") continue;
    appendFileSync(writeConfig(session), `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
  }
}

async function listHooks({ project, env, folder }: Session): Promise<ListedHook[]> {
  const network = await isolatedNetwork(0, join(folder, "no-model.sock"));
  const [program = "", ...args] = [...network.prefix, "codex", "app-server"];
  const server = spawn(program, args, { cwd: project, env, stdio: ["pipe", "pipe", "ignore"], timeout: 60_000 });
  const closed = new Promise((resolve) => server.on("close", resolve));
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  try {
    send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } });
    for await (const line of createInterface(server.stdout)) {
      const { id, result } = JSON.parse(line);
      if (id === 2) return result.data[0].hooks;
      if (id !== 1) continue;
      send({ method: "initialized" });
      send({ id: 2, method: "hooks/list", params: { cwds: [project] } });
    }
    throw new Error("codex app-server ended without listing the hooks");
  } finally {
    server.stdin.end();
    server.stdout.resume();
    await closed;
    network.close();
  }
}
