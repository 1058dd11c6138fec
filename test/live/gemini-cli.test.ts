import { geminiCli } from "./drivers/gemini-cli.ts";
import { playEveryScenario } from "./rig/play.ts";
import { programDriver } from "./rig/program-driver.ts";

playEveryScenario(programDriver(geminiCli));
