import { appendFileSync, existsSync, statSync } from "node:fs";
import { extname, join, relative } from "node:path";
import { type Command, Option } from "commander";
import { realPath } from "../../../host/files/files.ts";
import { messageOf, UsageError } from "../../../util/errors.ts";
import { oneLine, printable } from "../../../util/text.ts";
import type { AuditReport } from "../../public/report.ts";
import { runAudit } from "./audit.ts";
import { asMarkdown } from "./formats/markdown.ts";
import { asText } from "./formats/text.ts";
import { openFile } from "./open.ts";
import { parseAgents, parseJobs, parseRate, parseSince, sourceIds } from "./option-values.ts";
import { type Output, openOutput } from "./output.ts";
import { withPipesCopied } from "./piped.ts";
import { progressLine } from "./progress.ts";
import { redactor } from "./redact.ts";
import * as phrases from "./words/phrases.ts";

const FORMATS = ["text", "json", "jsonl", "md", "html"] as const;
type Format = (typeof FORMATS)[number];

interface AuditFlags {
  since?: number;
  project?: string;
  agent?: string[];
  demo?: boolean;
  claudeProjects?: boolean;
  source: string;
  config?: string;
  jobs?: number;
  format?: Format;
  json?: boolean;
  rows?: "claims" | "hand-overs";
  out?: string;
  exportTraces?: string;
  redact?: boolean;
  salt?: string;
  ci?: boolean;
  maxUnsupportedRate?: number;
}

export function register(program: Command): void {
  program
    .command("audit")
    .description("Replay past sessions, and report unsupported claims and work handed over unchecked")
    .argument("[paths...]", "files, folders, globs, or - for a pipe (default: this machine's sessions)")
    .option("--since <when>", "only stops since a date (2026-03-01) or within an age (12h, 7d, 4w)", (value) =>
      parseSince(value),
    )
    .option("--project <name>", "only this project: the name of its folder, or a path")
    .option("--agent <names>", `only these agents: ${sourceIds().toSorted().join(", ")}`, parseAgents)
    .option("--demo", "audit the bundled, made-up sample sessions")
    .addOption(
      new Option("--claude-projects", "the same as --agent claude-code with no paths").conflicts(["demo", "agent"]),
    )
    .addOption(
      new Option("--source <format>", "drop files in any other format")
        .choices(["auto", ...sourceIds()])
        .default("auto"),
    )
    .option("--config <file>", "a settings file that overrides each project's")
    .option("--jobs <count>", "how many threads judge sessions (default: up to 3, by cores and input)", parseJobs)
    .addOption(new Option("--format <format>", "default: by the extension of --out, else text").choices(FORMATS))
    .addOption(new Option("--json", "the same as --format json").conflicts("format"))
    .addOption(
      new Option("--rows <what>", "what a row of jsonl is (default: claims)").choices(["claims", "hand-overs"]),
    )
    .option("--out <file>", "write the report to a file")
    .option("--export-traces <file>", "also write the sessions as agent-trace/v1")
    .option("--redact", "replace every quote, command, path and id with a digest")
    .option("--salt <text>", "redact with this salt, so that digests match across runs (or set ONUS_SALT)")
    .option("--ci", "exit 1 when over the rate below, and add a summary to $GITHUB_STEP_SUMMARY")
    .option("--max-unsupported-rate <rate>", "with --ci: a share from 0 to 1, or a percentage (default: 0)", parseRate)
    .action(audit);
}

async function audit(given: string[], options: AuditFlags): Promise<void> {
  const { env } = process;
  await refuseMisuse(given, options);
  const format = options.json ? "json" : (options.format ?? formatOf(options.out));
  if (options.rows && format !== "jsonl") throw new UsageError("--rows is for --format jsonl");
  const rows = format === "jsonl" ? (options.rows ?? "claims") : undefined;
  const isRedacted = options.redact || options.salt !== undefined;
  const progress = progressLine();
  const out = openOutput(options.out);
  const writeRow = (row: object) => out.write(`${printable(JSON.stringify(row))}\n`);
  let traces: Output | undefined;
  try {
    traces = options.exportTraces === undefined ? undefined : openOutput(options.exportTraces);
    const report = await withPipesCopied(options.demo ? [samplesFolder()] : given, (paths, piped) =>
      runAudit({
        ...options,
        paths,
        piped,
        env,
        agents: options.claudeProjects ? ["claude-code"] : options.agent,
        source: options.source === "auto" ? undefined : options.source,
        hide: isRedacted ? redactor(options.salt || env.ONUS_SALT || env.PROOF_OF_DONE_SALT) : undefined,
        outputs: [...out.paths, ...(traces?.paths ?? [])],
        onClaim: rows === "claims" ? writeRow : undefined,
        onHandOver: rows === "hand-overs" ? writeRow : undefined,
        onTrace: traces && ((trace) => traces?.write(`${JSON.stringify(trace)}\n`)),
        onProgress: progress.show,
      }),
    ).finally(progress.clear);
    const isOnScreen = out.paths.length === 0;
    if (format !== "jsonl") out.write(`${await render(report, format, isOnScreen)}\n`);
    // Rows have no room for the account of the files, and a report in a file is not seen.
    if (format === "jsonl" || !isOnScreen) tellFiles(report);
    out.finish();
    if (report.files.processed > 0) traces?.finish();
    process.exitCode = conclude(report, given, options);
  } finally {
    out.discard();
    traces?.discard();
  }
}

async function refuseMisuse(paths: string[], { demo, claudeProjects, out, exportTraces }: AuditFlags): Promise<void> {
  if (paths.length > 0 && (demo || claudeProjects))
    throw new UsageError(`give either paths or ${demo ? "--demo" : "--claude-projects"}, not both`);
  if (exportTraces !== undefined && realPath(exportTraces) === realPath(out ?? "-"))
    throw new UsageError("the report and the traces cannot go to the same place; give --out another file");
  for (const output of [out, exportTraces]) {
    if (output === undefined || !existsSync(output) || !statSync(output).isFile()) continue;
    const opened = await openFile(output).catch(() => undefined);
    if (opened?.type === "transcript" || paths.map(realPath).includes(realPath(output)))
      throw new UsageError(`${output} is a transcript or an input, and would be overwritten`);
  }
}

function formatOf(out = ""): Format {
  return FORMATS.find((format) => extname(out).toLowerCase() === `.${format}`) ?? "text";
}

function samplesFolder(): string {
  const folder = join(__dirname, "..", "samples");
  const near = relative(process.cwd(), folder);
  return near === "" || near.startsWith("..") ? folder : near;
}

async function render(report: AuditReport, format: Exclude<Format, "jsonl">, isOnScreen: boolean): Promise<string> {
  if (format === "json") return printable(JSON.stringify(report, null, 2));
  if (format === "md") return asMarkdown(report);
  if (format === "html") return (await import("./formats/html.ts")).asHtml(report);
  const isTerminal = isOnScreen && process.stdout.isTTY;
  return asText(report, {
    columns: Math.max(60, (isTerminal && process.stdout.columns) || 100),
    colour: isTerminal && !process.env.NO_COLOR && process.stdout.hasColors(),
  });
}

function tellFiles(report: AuditReport): void {
  if (report.demo) tell(`Demo: ${phrases.SAMPLES_LABEL}`);
  tell(phrases.headline(report));
  if (report.handOvers.total > 0) tell(phrases.handOverHeadline(report.handOvers));
  tell(`Next: ${oneLine(report.overview.nextStep.sentence)}`);
  tell(phrases.fileCount(report));
  for (const { label, path, reason } of phrases.fileNotes(report)) tell(`  ${label}: ${path}: ${reason}`);
}

/** Gives the exit code. */
function conclude(report: AuditReport, given: string[], { ci, maxUnsupportedRate: limit }: AuditFlags): number {
  const summaryFile = ci && process.env.GITHUB_STEP_SUMMARY;
  const rate = report.rate?.value ?? 0;
  const isOver = rate > (limit ?? 0);
  const verdict = `The unsupported rate, ${phrases.percent(rate)}, is ${isOver ? "over" : "within"} the limit of ${phrases.percent(limit ?? 0)}.`;
  const isEmpty = report.files.processed === 0;
  try {
    if (summaryFile) appendFileSync(summaryFile, `${asMarkdown(report)}\n\n${isEmpty ? "" : `**${verdict}**\n`}`);
  } catch (error) {
    tell(`onus: cannot write the job summary: ${messageOf(error)}`);
  }
  if (isEmpty) {
    const isBare = given.length === 0 && report.files.found === 0;
    tell(
      isBare
        ? "onus: found no sessions on this machine. Name a file or folder, or try --demo."
        : "onus: found no readable session.",
    );
    return 3;
  }
  if (isOver && ci) tell(`onus: ${verdict}`);
  else if (isOver && limit !== undefined) tell(`onus: ${verdict} Add --ci to make that exit 1.`);
  return isOver && ci ? 1 : 0;
}

function tell(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}
