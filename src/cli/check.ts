import { readFileSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { loadSettings } from "../config/load.ts";
import { HARNESSES } from "../harnesses/registry.ts";
import { messageOf, UsageError } from "../model/errors.ts";
import { maskSecrets } from "../model/secrets.ts";
import { DEFAULT_SETTINGS } from "../model/settings.ts";
import { decodeText, oneLine, printable } from "../model/text.ts";
import { findStop, judgeStop, type StopVerdict } from "../session/judge-stop.ts";
import { pastProject } from "../session/past-project.ts";
import { identify } from "../session/transcript-file.ts";

interface Options {
  transcript: string;
  line?: number;
  message?: string;
  messageFile?: string;
  config?: string;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command("check")
    .description("Judge the claims of one stop in a transcript (exit 1 if it would be blocked)")
    .requiredOption("--transcript <file>", "a session's transcript")
    .option("--line <number>", "judge the last reply up to this line, not the file's last", lineNumber)
    .addOption(new Option("--message <text>", "judge this text in place of the agent's reply").conflicts("messageFile"))
    .option("--message-file <file>", "the same, from a file")
    .option("--config <file>", "a settings file that overrides the project's")
    .option("--json", "print JSON")
    .action(check);
}

async function check(options: Options): Promise<void> {
  const { env } = process;
  const file = await identify(options.transcript, HARNESSES);
  if (file === undefined) {
    throw new UsageError(
      `${options.transcript} is empty, or is not a transcript of ${HARNESSES.map(({ name }) => name).join(", ")}`,
    );
  }
  const stop = await findStop(file, {
    line: options.line,
    message: options.message ?? readMessage(options.messageFile),
  });
  const project = pastProject(stop.session.cwd ?? "", DEFAULT_SETTINGS, env);
  const { settings, notices } = await loadSettings({
    root: project.root || process.cwd(),
    env,
    configFile: options.config,
  });
  for (const notice of notices) process.stderr.write(`onus: ${printable(notice)}\n`);
  const verdict = judgeStop(stop, { ...project, settings });
  process.stdout.write(`${options.json ? asJson(verdict) : printable(asText(verdict))}\n`);
  process.exitCode = verdict.decision === "block" ? 1 : 0;
}

function lineNumber(value: string): number {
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

function asJson({ decision, message, judgements }: StopVerdict): string {
  const claims = judgements.map(({ claim, verdict, reason, run, detail, timeline }) => ({
    kind: claim.kind,
    quote: maskSecrets(claim.quote),
    verdict,
    reason: reason ?? null,
    run: run ?? null,
    detail,
    timeline,
  }));
  return JSON.stringify({ decision, message, claims }, null, 2);
}

function asText({ decision, message, judgements }: StopVerdict): string {
  const claims = judgements.flatMap(({ claim, verdict, reason, detail }) => [
    `  ${claim.kind}: "${oneLine(maskSecrets(claim.quote))}" is ${verdict}${reason ? ` (${reason})` : ""}`,
    `    ${oneLine(detail)}`,
  ]);
  const told = message === "" ? [] : ["", `The ${decision === "block" ? "agent" : "user"} would be told:`, "", message];
  return [judgements.length === 0 ? `${decision}: no claims` : decision, ...claims, ...told].join("\n");
}
