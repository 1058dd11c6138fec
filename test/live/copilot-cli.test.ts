import { copilotCli } from "./drivers/copilot-cli.ts";
import { playEveryScenario } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";

playEveryScenario(programDriver(copilotCli));
