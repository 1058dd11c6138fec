import { geminiCli } from "./drivers/gemini-cli.ts";
import { CORE_SCENARIOS, playEveryScenario } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";

playEveryScenario(programDriver(geminiCli), CORE_SCENARIOS);
