import { copilotCli } from "./drivers/copilot-cli.ts";
import { CORE_SCENARIOS, playEveryScenario } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";

playEveryScenario(programDriver(copilotCli), CORE_SCENARIOS);
