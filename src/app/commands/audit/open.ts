import { statSync } from "node:fs";
import { HARNESSES } from "../../../harnesses/registry.ts";
import { identify } from "../../../harnesses/transcript-file.ts";
import { type PastSession, sessionOfFile } from "../../../session/past-session.ts";
import { looksLikeTrace, TRACE_SCHEMA } from "../../../session/trace/format.ts";
import { readTraces } from "../../../session/trace/read.ts";
import { messageOf, UsageError } from "../../../util/errors.ts";

/** A harness's transcript is one session. A trace file holds any number. */
export type Opened = { type: "transcript"; session: PastSession } | { type: "traces" } | { type: "unknown" };

export async function openFile(path: string): Promise<Opened> {
  let isTrace = false;
  const file = await identify(path, HARNESSES, (record) => {
    isTrace = looksLikeTrace(record);
    return isTrace;
  });
  if (file) return { type: "transcript", session: await sessionOfFile(file) };
  return { type: isTrace ? "traces" : "unknown" };
}

export function whyUnknown(path: string): string {
  return statSync(path).size === 0 ? "empty" : "not a transcript in a known format";
}

/** Why a file could not be read, in words that do not repeat its path. */
export function whyUnread(error: unknown, path: string): string {
  const { code } = error as NodeJS.ErrnoException;
  if (error instanceof UsageError) return error.message.replace(`${path} `, "").replace(/^(?:it is|is|it) /, "");
  return code ? `cannot be read (${code})` : `Onus failed on it: ${messageOf(error)}`;
}

/** A file's session. In a trace file: the one on `line`, or else the last. */
export async function openSession(path: string, line?: number): Promise<PastSession> {
  const opened = await openFile(path).catch((error) => {
    throw new UsageError(`${path}: ${whyUnread(error, path)}`);
  });
  if (opened.type === "transcript") return opened.session;
  if (opened.type === "traces") return traceAt(path, line);
  const formats = HARNESSES.map(({ name }) => name).join(", ");
  throw new UsageError(`${path} is empty, or is not a transcript of ${formats}, nor ${TRACE_SCHEMA}`);
}

async function traceAt(path: string, line: number | undefined): Promise<PastSession> {
  let found: PastSession | undefined;
  let skipped: { line: number; why: string } | undefined;
  await readTraces(path, {
    onSkipped(at, why) {
      if (line === undefined || line === at) skipped = { line: at, why };
    },
    onSession(session) {
      const child = session.subagents.find(({ source }) => source.line === line);
      if (child)
        found = {
          ...session,
          own: child.source,
          history: [],
          subagents: [],
          parent: { ...child, source: session.own },
        };
      else if (line === undefined ? Number(session.own.line) > (found?.own.line ?? 0) : session.own.line === line)
        found = session;
    },
  });
  if (skipped && skipped.line > (found?.own.line ?? 0))
    throw new UsageError(`${path}: line ${skipped.line} is ${skipped.why}`);
  if (found === undefined) throw new UsageError(`${path} has no trace on line ${line}`);
  return found;
}
