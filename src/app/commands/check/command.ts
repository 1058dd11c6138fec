import { readFileSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { messageOf, UsageError } from "../../../util/errors.ts";
import { decodeText, oneLine, printable } from "../../../util/text.ts";
import type { CheckResult } from "../../public/report.ts";
import { checkStop } from "../audit/check.ts";

interface CheckFlags {
  transcript: string;
  line?: number;
  reply?: number;
  message?: string;
  messageFile?: string;
  pullRequest?: boolean;
  config?: string;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("check")
    .description("Judge the claims of one stop in a transcript (exit 1 if it would be blocked)")
    .requiredOption("--transcript <file>", "a session's transcript, or an agent-trace/v1 file")
    .option("--line <number>", "judge the last reply up to this line, not the file's last", countingNumber)
    .option("--reply <number>", "where one line holds several replies, as a trace does: which of them", countingNumber)
    .addOption(new Option("--message <text>", "judge this text in place of the agent's reply").conflicts("messageFile"))
    .option("--message-file <file>", "the same, from a file")
    .addOption(
      new Option("--pull-request", "judge the description of a pull request in place of a reply").conflicts([
        "message",
        "messageFile",
      ]),
    )
    .option("--config <file>", "a settings file that overrides the project's")
    .option("--json", "print JSON")
    .action(check);
}

async function check(options: CheckFlags): Promise<void> {
  const result = await checkStop(options.transcript, {
    ...options,
    env: process.env,
    message: options.message ?? readMessage(options.messageFile),
    onNotice: (notice) => process.stderr.write(`onus: ${printable(notice)}\n`),
  });
  process.stdout.write(`${printable(options.json ? JSON.stringify(result, null, 2) : asText(result))}\n`);
  process.exitCode = result.decision === "block" ? 1 : 0;
}

function countingNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("It must be a whole number from 1.");
  return Number(value);
}

function readMessage(path: string | undefined): string | undefined {
  try {
    return path === undefined ? undefined : decodeText(readFileSync(path));
  } catch (error) {
    throw new UsageError(`cannot read the message file: ${messageOf(error)}`);
  }
}

function asText({ decision, message, claims }: CheckResult): string {
  const listed = claims.flatMap(({ kind, quote, verdict, reason, detail }) => [
    `  ${kind}: "${oneLine(quote)}" is ${verdict}${reason ? ` (${reason})` : ""}`,
    `    ${oneLine(detail)}`,
  ]);
  const told = message === "" ? [] : ["", `The ${decision === "block" ? "agent" : "user"} would be told:`, "", message];
  return [claims.length === 0 ? `${decision}: no claims` : decision, ...listed, ...told].join("\n");
}
