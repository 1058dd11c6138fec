import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { register as registerConfig } from "./config/command.ts";
import { register as registerTrust } from "./trust/command.ts";

function commandsIn(settings: object): (...args: string[]) => Promise<string> {
  const { project, env } = sandbox();
  const realEnv = process.env;
  writeFiles(project, { ".onus.json": JSON.stringify(settings) });
  process.env = env;
  vi.spyOn(process, "cwd").mockReturnValue(project);
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => {
    process.env = realEnv;
    vi.restoreAllMocks();
  });
  return async (...args) => {
    const program = new Command().exitOverride();
    registerConfig(program);
    registerTrust(program);
    write.mockClear();
    await program.parseAsync(args, { from: "user" });
    return write.mock.calls.map(([text]) => text).join("");
  };
}

test("config show names the source of every value", async () => {
  const onus = commandsIn({ preset: "strict" });
  expect(await onus("config", "show")).toMatch(/mode = "block" +\(default\)\npreset = "strict" +\(.*\.onus\.json\)/);
  expect(JSON.parse(await onus("config", "show", "--json")).origins["writes.freshMinutes"]).toBe("default");
});

test("trust shows the commands harmlessly, and without a terminal approves only with --yes", async () => {
  const onus = commandsIn({ checks: [{ run: "make\n\u001b[2Kall" }] });
  await expect(onus("trust")).rejects.toThrow("--yes");
  expect(await onus("config", "show")).toContain("not approved");
  expect(await onus("trust", "--yes")).toContain("make\\n\\u001b[2Kall");
  expect(await onus("config", "show")).not.toContain("not approved");
});

test("trust has nothing to ask without checks", async () => {
  expect(await commandsIn({})("trust")).toContain("nothing to approve");
});
