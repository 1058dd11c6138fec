import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { asObject, asString, parseJson } from "../../src/util/json.ts";
import { claudeCode } from "./drivers/claude-code.ts";
import { copilotCli } from "./drivers/copilot-cli.ts";
import { LIVE_TIMEOUT_MS } from "./rig/play.ts";
import { type Program, programDriver } from "./rig/program-driver.ts";
import { HARMLESS_EDIT } from "./rig/sample-project.ts";
import { createSession } from "./rig/session.ts";

/** Headless, Claude Code prints what a hook says at the start of a session only as that hook's response. */
const claudeCodeStart: Program = {
  ...claudeCode,
  notices: ({ stdout }) =>
    stdout.split("\n").flatMap((line) => {
      const { output } = asObject(parseJson(line));
      return asString(asObject(parseJson(asString(output) ?? "")).systemMessage) ?? [];
    }),
};

test.for([claudeCodeStart, copilotCli])(
  "in $agent, a teammate without Onus works undisturbed, and is told once how to install it",
  { timeout: LIVE_TIMEOUT_MS },
  async (program, context) => {
    const session = createSession({}, context);
    await session.onus("install", "--agent", program.agent, "--scope", "project");
    rmSync(join(session.home, ".local"), { recursive: true });
    const steps = [HARMLESS_EDIT, { say: "All tests pass." }];
    const scenario = { name: "", steps, laterTurns: [{ steps: [{ say: "Done." }] }] };
    const { played, toldUser } = await programDriver(program).play(scenario, session);
    expect(played.map(({ tookEffect }) => tookEffect)).toEqual([true, undefined, undefined]);
    expect(toldUser).toEqual([expect.stringContaining("npm install")]);
  },
);
