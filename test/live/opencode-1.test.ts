import { opencode1 } from "./drivers/opencode.ts";
import { playEveryScenario } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";

playEveryScenario(programDriver(opencode1));
