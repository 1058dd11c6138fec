import { claudeCode } from "./drivers/claude-code.ts";
import { playEveryScenario } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";

playEveryScenario(programDriver(claudeCode));
