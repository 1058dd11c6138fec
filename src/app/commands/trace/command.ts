import type { Command } from "commander";
import { scanRecords } from "../../../host/files/scan.ts";
import { TRACE_SCHEMA } from "../../../session/trace/format.ts";
import { type Violation, violationsOf } from "../../../session/trace/validate.ts";
import { messageOf } from "../../../util/errors.ts";
import { printable } from "../../../util/text.ts";

export function register(program: Command): void {
  program
    .command("trace")
    .description(`Validate ${TRACE_SCHEMA} files (\`onus trace validate\`)`)
    .command("validate")
    .description(`Check a file against ${TRACE_SCHEMA} (exit 1 if it is invalid)`)
    .argument("<file>", "a trace file")
    .option("--json", "print JSON")
    .action(validate);
}

async function validate(file: string, { json }: { json?: boolean }): Promise<void> {
  const violations: (Violation & { line: number })[] = [];
  const note = (line: number, found: Violation[]) => {
    for (const { pointer, message } of found) violations.push({ line, pointer, message });
  };
  const end = await scanRecords(file, {
    linesOnly: true,
    onRecord: (record, line) => void note(line, violationsOf(record)),
    onDamage: (bytes, line) => note(line, violationsInText(bytes.toString())),
  });
  if (end.unread) note(end.lines + 1, violationsInText(end.unread.toString()));
  const valid = violations.length === 0;
  const lines = violations.map(({ line, pointer, message }) => `${file}:${line}: ${pointer}: ${message}`);
  const text = valid ? `${file}: valid (${TRACE_SCHEMA})` : lines.join("\n");
  process.stdout.write(`${printable(json ? JSON.stringify({ file, valid, violations }, null, 2) : text)}\n`);
  process.exitCode = valid ? 0 : 1;
}

function violationsInText(line: string): Violation[] {
  try {
    return violationsOf(JSON.parse(line));
  } catch (error) {
    return [{ pointer: "/", message: `invalid JSON: ${messageOf(error)}` }];
  }
}
