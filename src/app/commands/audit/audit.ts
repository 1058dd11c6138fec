import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { HARNESSES } from "../../../harnesses/registry.ts";
import { realPath } from "../../../host/files/files.ts";
import type { Env } from "../../../model/env.ts";
import type { PastSession } from "../../../session/past-session.ts";
import type { Trace } from "../../../session/trace/format.ts";
import { readTraces, UNKNOWN_HARNESS } from "../../../session/trace/read.ts";
import { type Redactor, redactTrace } from "../../../session/trace/redact.ts";
import { TraceWriter } from "../../../session/trace/write.ts";
import { quoteWords } from "../../../tools/shell/index.ts";
import type {
  AuditFinding,
  AuditReport,
  ClaimRow,
  FileNote,
  HandOverFinding,
  HandOverRow,
} from "../../public/report.ts";
import { figuresOf } from "./figures/figures.ts";
import { isUnchecked } from "./figures/rates.ts";
import { FileAccount } from "./file-account.ts";
import { type FoundFile, findFiles } from "./find-files.ts";
import { type JudgedSession, judgeSession } from "./judge-session.ts";
import { whyUnread } from "./open.ts";
import { type Beginning, beginningOf, type Planned, planFiles } from "./plan.ts";
import { isProject, openProjects, type Projects } from "./projects.ts";
import { redactClaim, redactHandOver, redactNote } from "./redact.ts";
import { Tally } from "./tally.ts";
import { Crew, threadsFor } from "./threads/crew.ts";
import type { Work } from "./threads/work.ts";

export interface AuditRequest {
  /** Files, folders and globs. None: the folders in which the harnesses keep their sessions. */
  paths: string[];
  env: Env;
  config?: string;
  since?: number;
  project?: string;
  /** Ids of harnesses. */
  agents?: string[];
  /** Files in any other format are dropped. */
  source?: string;
  hide?: Redactor;
  demo?: boolean;
  /** How many threads judge sessions. By default, as many as are worth it. */
  jobs?: number;
  /** Files that this run writes, and must not read. */
  outputs?: string[];
  /** Temporary copies of piped input, with the names to show for them. */
  piped?: Map<string, string>;
  onClaim?(row: ClaimRow): void;
  onHandOver?(row: HandOverRow): void;
  onTrace?(trace: Trace): void;
  onProgress?(stage: "Finding" | "Auditing", done: number, total: number): void;
}

/** Replays every stop of past sessions through the gate's engine. */
export async function runAudit(request: AuditRequest): Promise<AuditReport> {
  const { paths, env } = request;
  const audit = new Audit(request, await openProjects(env, request.config));
  const { candidates, missing } = findFiles(paths.length > 0 ? paths : await sessionFolders(env, request.agents));
  for (const { path, reason } of missing) audit.files.drop(path, reason);
  const outputs = request.outputs?.map(realPath) ?? [];
  const inputs = candidates.filter(({ path }) => !outputs.includes(realPath(path)));
  // A subagent's file is read with its parent's, and on its own only if that failed.
  for (let rest = inputs; rest.length > 0; ) {
    rest = (await audit.addFiles(rest)).filter(({ path }) => !audit.files.isProcessed(path));
  }
  return audit.report();
}

async function sessionFolders(env: Env, agents: string[] | undefined): Promise<string[]> {
  const harnesses = HARNESSES.filter(({ id }) => agents?.includes(id) ?? true);
  const transcripts = await Promise.all(harnesses.map((harness) => harness.transcripts()));
  return transcripts.flatMap(({ folders }) => folders(env)).filter((folder) => existsSync(folder));
}

function filesOf({ own, subagents }: PastSession): string[] {
  return [own.path, ...subagents.map(({ source }) => source.path)];
}

/** A failure to write the results, which unlike a bad input must end the run. */
class OutputFailure extends Error {}

class Audit {
  readonly files = new FileAccount();
  readonly #tally = new Tally();
  readonly #traces = new TraceWriter();
  readonly #findings: AuditFinding[] = [];
  readonly #requestClaims = new Set<string>();
  readonly #unchecked: HandOverFinding[] = [];
  readonly #handOvers = new Set<string>();
  readonly #stops = new Set<string>();
  readonly #sessions = new Set<string>();
  readonly #filtered = new Set<string>();
  readonly #request: AuditRequest;
  readonly #projects: Projects;
  #blocked = 0;
  #copied = 0;

  constructor(request: AuditRequest, projects: Projects) {
    this.#request = request;
    this.#projects = projects;
  }

  /** Gives the files that it left to their parents. */
  async addFiles(inputs: FoundFile[]): Promise<FoundFile[]> {
    const { paths, onProgress } = this.#request;
    const { planned, takenIn } = await planFiles(inputs, this.files, {
      isOwnFolder: paths.length === 0,
      onFile: (done) => onProgress?.("Finding", done, inputs.length),
    });
    const crew = await this.#crewFor(planned);
    try {
      for (const [index, file] of planned.entries()) {
        onProgress?.("Auditing", index, planned.length);
        await this.#addFile(file, await crew?.judged(file.path));
      }
    } finally {
      await crew?.dismiss();
    }
    return takenIn;
  }

  async #crewFor(planned: Planned[]): Promise<Crew | undefined> {
    const { env, config, since, source, jobs } = this.#request;
    const sessions: Work["sessions"] = [];
    const paths: string[] = [];
    for (const { path, session, beginning: { cwd = "" } = {} } of planned) {
      const isWanted = session && (source ?? session.harness) === session.harness;
      if (!isWanted || (await this.#isFiltered(session, cwd))) continue;
      sessions.push({ path, cwd });
      paths.push(...filesOf(session));
    }
    const threads = Math.min(jobs ?? threadsFor(paths), sessions.length);
    return threads > 1 ? new Crew(threads, { sessions, env, config, since }, this.#projects) : undefined;
  }

  async #addFile({ path, session, beginning }: Planned, ahead?: JudgedSession): Promise<void> {
    const { source } = this.#request;
    const format = session?.harness ?? UNKNOWN_HARNESS;
    if (this.files.isProcessed(path)) return;
    if (source !== undefined && source !== format) return this.files.drop(path, `${format}, and --source is ${source}`);
    try {
      await (session ? this.#addSession(session, beginning, ahead) : this.#addTraces(path));
    } catch (error) {
      if (error instanceof OutputFailure) throw error.cause;
      if (this.files.isProcessed(path)) this.files.warn(path, `read only in part: ${whyUnread(error, path)}`);
      else this.files.drop(path, whyUnread(error, path));
    }
  }

  report(): AuditReport {
    const { hide, demo = false } = this.#request;
    const shown = (note: FileNote) => {
      const named = { ...note, path: this.#nameOf(note.path) };
      return hide ? redactNote(named, hide) : named;
    };
    const files = this.files.summary();
    const { overview, ...figures } = figuresOf({
      cells: this.#tally.cells(),
      findings: { claims: this.#findings, handOvers: this.#unchecked },
      redacted: hide !== undefined,
      hasSessions: this.#sessions.size > 0,
    });
    return {
      version: 1,
      demo,
      redacted: hide !== undefined,
      overview,
      files: { ...files, droppedReasons: files.droppedReasons.map(shown), warnings: files.warnings.map(shown) },
      sessions: this.#sessions.size,
      stops: this.#stops.size,
      blockedStops: this.#blocked,
      copiedStops: this.#copied,
      filteredSessions: [...this.#filtered].filter((family) => !this.#sessions.has(family)).length,
      ...figures,
    };
  }

  async #addTraces(path: string): Promise<void> {
    let skipped = 0;
    let first = "";
    await readTraces(path, {
      onSession: (session) => this.#addSession(session),
      onSkipped(line, why) {
        if (skipped++ === 0) first = `line ${line} is ${why}`;
      },
    });
    if (skipped === 0) return;
    const reason = skipped === 1 ? first : `${first}, and ${skipped - 1} more cannot be used either`;
    if (this.files.isProcessed(path)) this.files.warn(path, reason);
    else this.files.drop(path, reason);
  }

  async #isFiltered({ harness }: PastSession, cwd: string): Promise<boolean> {
    const { agents, project } = this.#request;
    if (agents?.includes(harness) === false) return true;
    return !!project && !isProject(project, cwd, (await this.#projects.open(cwd)).projectAt(cwd));
  }

  /** `ahead` was judged without regard to other sessions, so it stands only if it shares no stop with those before it. */
  async #addSession(session: PastSession, beginning?: Beginning, ahead?: JudgedSession): Promise<void> {
    const { since, onTrace, hide } = this.#request;
    const { cwd = "" } = beginning ?? (await beginningOf(session));
    const { projectAt, fault } = await this.#projects.open(cwd);
    if (await this.#isFiltered(session, cwd)) {
      this.#filtered.add(session.family);
      for (const path of filesOf(session)) this.files.processed(path);
      return;
    }
    const seen = this.#stops;
    const judged = ahead?.keys.every((key) => !seen.has(key))
      ? ahead
      : await judgeSession(session, { projectAt, since, seen });
    const handOvers = judged.handOvers.filter(({ id }) => !this.#handOvers.has(id));
    const claims = judged.claims.filter(({ id }) => !this.#requestClaims.has(id));
    const addsNothing = judged.keys.length + handOvers.length + claims.length === 0;
    const isTooOld = since !== undefined && addsNothing;
    const isCopy = judged.copied > 0 && addsNothing;
    const traces = onTrace && !isTooOld ? await this.#traces.tracesOf(session, judged.lastReplies) : [];
    for (const end of [judged.end, ...judged.end.subagents]) this.files.read(end);
    for (const { path, error } of judged.end.unreadSubagents) this.files.drop(path, whyUnread(error, path));
    if (fault) this.files.warn(session.own.path, `judged without its project's settings: ${fault}`);
    if (!isCopy) (isTooOld ? this.#filtered : this.#sessions).add(session.family);
    for (const key of judged.keys) this.#stops.add(key);
    this.#blocked += judged.blocked;
    this.#copied += judged.copied;
    try {
      for (const claim of claims) this.#addClaim(claim);
      for (const handOver of handOvers) this.#addHandOver(handOver);
      for (const trace of traces) onTrace?.(hide ? redactTrace(trace, hide) : trace);
    } catch (cause) {
      throw new OutputFailure("", { cause });
    }
  }

  #addClaim(judged: Omit<AuditFinding, "check">): void {
    const { hide, onClaim, piped, config } = this.#request;
    const { id, path, line, source, reply } = judged;
    if (source === "pull-request") this.#requestClaims.add(id);
    const words = [
      "--transcript",
      resolve(path),
      "--line",
      line,
      ...(source === "pull-request" ? ["--pull-request"] : []),
      ...(reply ? ["--reply", reply] : []),
      ...(config ? ["--config", resolve(config)] : []),
    ];
    const check = piped?.has(path) ? null : `onus check ${quoteWords(words.map(String))}`;
    const plain = { ...judged, path: this.#nameOf(path), check };
    const finding = hide ? redactClaim(plain, hide) : plain;
    const { timeline: _timeline, check: _check, ...row } = finding;
    this.#tally.addClaim(row);
    onClaim?.(row);
    if (row.verdict === "unsupported") this.#findings.push(finding);
  }

  #addHandOver(judged: HandOverFinding): void {
    const { hide, onHandOver } = this.#request;
    this.#handOvers.add(judged.id);
    const plain = { ...judged, path: this.#nameOf(judged.path) };
    const finding = hide ? redactHandOver(plain, hide) : plain;
    const { timeline: _timeline, ...row } = finding;
    this.#tally.addHandOver(row);
    onHandOver?.(row);
    if (isUnchecked(row)) this.#unchecked.push(finding);
  }

  #nameOf(path: string): string {
    return this.#request.piped?.get(path) ?? path;
  }
}
