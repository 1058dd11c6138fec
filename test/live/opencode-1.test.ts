import { opencode1 } from "./drivers/opencode.ts";
import { playEveryScenario } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";

// Only stops and subagents go another way in version 1, which is slow to start.
playEveryScenario(programDriver(opencode1), /later edit|subagent's claim|claim file|both scopes/);
