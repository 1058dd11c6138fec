import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { runProcess } from "../../live/rig/processes.ts";
import type { Sandbox } from "../../support/sandbox.ts";
import type { Deliver } from "../faults/sessions.ts";

/** Delivers each payload as Claude Code would: to the command that the user's settings hold for its event. */
export function throughInstalledHook({ home, project, env }: Sandbox): Deliver {
  return async (payload) => {
    const { hooks } = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8"));
    const { command } = hooks[payload.hook_event_name][0].hooks[0];
    const { status, stdout } = await runProcess(["/bin/sh", "-c", command], {
      cwd: project,
      env,
      input: JSON.stringify(payload),
    });
    expect(status).toBe(0);
    return stdout === "" ? undefined : JSON.parse(stdout);
  };
}
