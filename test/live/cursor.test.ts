import { cursorReplay } from "./drivers/cursor.ts";
import { playEveryScenario } from "./rig/play.ts";

playEveryScenario(cursorReplay);
