import { join } from "node:path";
import { launchHook } from "./hook/launch.ts";

const args = process.argv.slice(2);

if (args[0] === "hook" && args[1] !== "--help" && args[1] !== "-h") {
  void launchHook(join(__dirname, "hook.cjs"), args.slice(1));
} else {
  const cli: typeof import("./cli/main.ts") = require(join(__dirname, "cli.cjs"));
  void cli.main(args);
}
