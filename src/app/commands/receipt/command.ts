import { createReadStream } from "node:fs";
import { type Command, Option } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { loadSettings } from "../../../host/settings/load.ts";
import { userSettingsFile } from "../../../host/settings/sources.ts";
import { messageOf, UsageError } from "../../../util/errors.ts";
import { decodeText, printable, shortLine } from "../../../util/text.ts";
import { say } from "../say.ts";
import { asInToto } from "./in-toto.ts";
import { asMarkdown, nameOf } from "./markdown.ts";
import { headOf, receiptOf, shownCheck } from "./receipt.ts";
import { verifyReceipt } from "./verify.ts";

interface ReceiptFlags {
  format: "markdown" | "json" | "in-toto";
  json?: boolean;
}

/** GitLab's limit for a description, with room for wide characters. GitHub's is lower. */
const MAX_TEXT_MB = 4;

export function register(program: Command): void {
  const parent = program
    .command("receipt")
    .description("Print what passed on the tree of HEAD, for a pull request")
    .addOption(
      new Option("--format <name>", "what to print").choices(["markdown", "json", "in-toto"]).default("markdown"),
    )
    .addOption(new Option("--json", "print JSON").conflicts("format"))
    .action(print);
  parent
    .command("verify")
    .description("Check that a text holds a passing receipt for the checked-out commit (exit 1 if not)")
    .argument("<file>", "the pull request's text, or - for stdin")
    .option("--json", "print JSON")
    .action((file: string) => verify(file, parent.opts()));
}

async function print({ format, json }: ReceiptFlags): Promise<void> {
  const { root, settings } = await project();
  const { receipt, uncommitted } = receiptOf(root, settings.checks, process.env);
  if (!receipt.ok && uncommitted.length > 0)
    remark(
      `a run counts only with exactly the files of HEAD, and these differ now: ${shortLine(uncommitted.join(", "), 200)}`,
    );
  if (receipt.checks.some(({ status }) => status === "not_run"))
    remark("`onus verify` runs the checks that are missing.");
  if (format === "markdown" && !json) say(asMarkdown(receipt));
  else say(JSON.stringify(format === "in-toto" ? asInToto(receipt) : receipt, null, 2));
}

async function verify(file: string, { json }: ReceiptFlags): Promise<void> {
  const { env } = process;
  const { root, settings, origins } = await project();
  const required = origins.checks === userSettingsFile(env) ? [] : settings.checks;
  const names = required.map(({ run, cwd }) => nameOf(shownCheck(run, cwd, root)));
  const { tree } = headOf(root, env);
  const verdict = verifyReceipt(await readText(file), tree, names);
  say(json ? JSON.stringify(verdict, null, 2) : shortLine(verdict.message, 2_000));
  if (!verdict.ok) process.exitCode = 1;
}

async function project() {
  const root = findRoot(process.cwd(), process.env);
  const loaded = await loadSettings({ root, env: process.env });
  for (const notice of loaded.notices) remark(notice);
  return { root, ...loaded };
}

async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_TEXT_MB * 2 ** 20) throw new Error(`it is over ${MAX_TEXT_MB} MB`);
    }
  } catch (error) {
    throw new UsageError(`cannot read the text: ${messageOf(error)}`);
  }
  return decodeText(Buffer.concat(chunks));
}

function remark(line: string): void {
  process.stderr.write(`onus: ${printable(line)}\n`);
}
