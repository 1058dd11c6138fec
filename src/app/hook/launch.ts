import { messageOf } from "../../util/errors.ts";
import { readInput } from "./input.ts";
import { print, printFault } from "./output.ts";
import { openBundle } from "./parts.ts";

/** The whole of `onus hook`. It always exits 0: some harnesses take any other status for a denial. */
export async function launchHook(bundle: string, args: string[]): Promise<never> {
  process.on("uncaughtException", giveUp);
  try {
    // Codex's `notify` passes the payload as the last argument.
    const inline = args.at(-1)?.trimStart().startsWith("{") ? args.at(-1) : undefined;
    const eventName = args[0] === inline ? undefined : args[0];
    const input = await readInput(inline);
    const load = openBundle(bundle, process.env);
    const { main } = load("main app/hook/main") as typeof import("./main.ts");
    const reply = await main(input, { eventName, env: process.env, now: Date.now() });
    if (reply) print(1, `${JSON.stringify(reply)}\n`);
  } catch (error) {
    giveUp(error);
  }
  // A stdin that was left open would keep the process alive.
  process.exit(0);
}

function giveUp(error: unknown): never {
  printFault(`Onus failed and checked nothing: ${messageOf(error).split("\n")[0]}`);
  process.exit(0);
}
