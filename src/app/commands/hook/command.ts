import type { Command } from "commander";
import { UsageError } from "../../../util/errors.ts";

const DETAILS = `
The agent runs this; \`onus install\` sets that up. It reads one JSON payload of at most 64 MB
from stdin (or the last argument), prints the agent's JSON reply or nothing, and always exits 0.`;

/** For the help pages. The dispatcher runs the hook itself, without loading any command. */
export function register(program: Command): void {
  program
    .command("hook")
    .description("Answer one hook event from a coding agent")
    .argument("[event]", "the event's name, for agents whose payloads lack it")
    .addHelpText("after", DETAILS)
    .action(() => {
      throw new UsageError("`hook` must be the first argument");
    });
}
