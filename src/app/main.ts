import { join } from "node:path";
import { launchHook } from "./hook/launch.ts";

const args = process.argv.slice(2);

if (args[0] === "hook" && args[1] !== "--help" && args[1] !== "-h") {
  void launchHook(join(__dirname, "hook.cjs"), args.slice(1));
} else if (args.join(" ") === "status --line") {
  const line: typeof import("./commands/status/line.ts") = require(join(__dirname, "status-line.cjs"));
  void line.printLine();
} else {
  if (args[0] === "audit") optimiseLess();
  const cli: typeof import("./commands/main.ts") = require(join(__dirname, "cli.cjs"));
  void cli.main(args);
}

/** An audit warms up so much code that Node 20's optimiser would take as long as the work. Later V8s lack the flag. */
function optimiseLess(): void {
  if (!process.versions.v8.startsWith("11.3.")) return;
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  setFlagsFromString("--no-turbo-inlining --interrupt-budget=1000000");
}
