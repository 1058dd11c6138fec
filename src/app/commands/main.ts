import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { SKIP_TOKEN } from "../../model/skip.ts";
import { messageOf } from "../../util/errors.ts";
import { register as audit } from "./audit/command.ts";
import { register as check } from "./check/command.ts";
import { register as configShow } from "./config/command.ts";
import { register as doctor } from "./doctor/command.ts";
import { register as explain } from "./explain/command.ts";
import { register as hook } from "./hook/command.ts";
import { register as init } from "./init/command.ts";
import { register as install } from "./install/command.ts";
import { register as receipt } from "./receipt/command.ts";
import { register as rule } from "./rule/command.ts";
import { register as status } from "./status/command.ts";
import { register as trace } from "./trace/command.ts";
import { register as trust } from "./trust/command.ts";
import { register as verify } from "./verify/command.ts";
import { register as wrong } from "./wrong/command.ts";

export { installedToolSeconds } from "./install/installed-limit.ts";

const COMMANDS = {
  "Set up:": [install, init, trust, rule],
  "Run the checks:": [verify, receipt],
  "See what Onus does:": [doctor, status, explain, wrong, configShow],
  "Judge past sessions:": [audit, check, trace],
  "For agents:": [hook],
};

const FIRST_STEPS = `
To start, run \`onus install\`, then \`onus doctor\`. \`onus <command> --help\` lists a command's options.
Put ${SKIP_TOKEN} in a prompt to skip one turn.`;

export async function main(args: string[]): Promise<void> {
  const program = new Command("onus")
    .description('Lets a coding agent\'s "all tests pass" stand only on evidence.')
    .version(version)
    .configureHelp({ visibleCommands: ({ commands }) => [...commands], subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, "onus:")) })
    .showHelpAfterError("Add --help to see the usage.")
    .addHelpText("after", FIRST_STEPS)
    .exitOverride();
  for (const [heading, commands] of Object.entries(COMMANDS)) {
    program.commandsGroup(heading);
    for (const register of commands) register(program);
  }
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) process.stderr.write(`onus: ${messageOf(error)}\n`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
