import { basename, dirname, join, resolve, sep } from "node:path";
import { readBefore } from "../../../host/files/regular-file.ts";
import type { PastSession } from "../../../session/past-session.ts";
import { decodeText } from "../../../util/text.ts";
import type { FileAccount } from "./file-account.ts";
import type { FoundFile } from "./find-files.ts";
import { openFile, whyUnknown, whyUnread } from "./open.ts";

/** A transcript with its session, or a trace file. */
export interface Planned {
  path: string;
  session?: PastSession;
  beginning?: Beginning;
}

export interface Beginning {
  cwd?: string;
  at?: number;
}

const RECORDS_NAME = /\.(?:jsonl|ndjson)\b|\.(?:gz|zst)$/i;
const FIRST_STEPS = 200;

/**
 * Recognises each file, and puts them in the order in which they must be read: a fork after the session that it copies,
 * since the copy may lack the evidence, and a subagent after the parent that may take it in.
 * A file that is known to be `takenIn` so is not even opened, which would list all of its siblings again.
 * `isOwnFolder`: the folders are the harnesses' own, where other files may quote a transcript and are never one.
 */
export async function planFiles(
  candidates: FoundFile[],
  files: FileAccount,
  { isOwnFolder, onFile }: { isOwnFolder: boolean; onFile(done: number): void },
): Promise<{ planned: Planned[]; takenIn: FoundFile[] }> {
  const planned: Planned[] = [];
  const rejected: (FoundFile & { reason: string })[] = [];
  const takenIn: FoundFile[] = [];
  const subagents = new Set<string>();
  const outermostFirst = candidates.toSorted((a, b) => depthOf(a.path) - depthOf(b.path));
  for (const [index, candidate] of outermostFirst.entries()) {
    const { path, named } = candidate;
    onFile(index);
    if (subagents.has(resolve(path))) {
      takenIn.push(candidate);
      continue;
    }
    try {
      const isWorthReading =
        named || RECORDS_NAME.test(basename(path)) || isJson(path) || (!isOwnFolder && startsAsJson(path));
      const opened = isWorthReading ? await openFile(path) : undefined;
      if (opened?.type === "transcript") {
        planned.push({ path, session: opened.session, beginning: await beginningOf(opened.session) });
        for (const { source } of opened.session.subagents) subagents.add(resolve(source.path));
      } else if (opened?.type === "traces") planned.push({ path });
      else rejected.push({ ...candidate, reason: whyUnknown(path) });
    } catch (error) {
      rejected.push({ ...candidate, reason: whyUnread(error, path) });
    }
  }
  const places = new Map(candidates.map(({ path }, index) => [path, index]));
  const asFound = (a: { path: string }, b: { path: string }) => (places.get(a.path) ?? 0) - (places.get(b.path) ?? 0);
  const stems = new Set([...planned, ...takenIn].map(({ path }) => stemOf(path)));
  for (const { path, named, reason } of rejected.sort(asFound)) {
    // Harnesses keep small JSON files of notes beside a transcript, under its name.
    const mayBeSession =
      RECORDS_NAME.test(basename(path)) || (isJson(path) && !isOwnFolder && !stems.has(stemOf(path)));
    if (named || mayBeSession) files.drop(path, reason);
    else files.unrelated++;
  }
  const rank = ({ session }: Planned) => (session === undefined ? 2 : Number(session.parent !== undefined));
  planned.sort((a, b) => rank(a) - rank(b) || (a.beginning?.at ?? 0) - (b.beginning?.at ?? 0) || asFound(a, b));
  return { planned, takenIn };
}

export async function beginningOf({ own, parent }: PastSession): Promise<Beginning> {
  const beginning: Beginning = {};
  for (const source of parent ? [parent.source, own] : [own]) {
    let steps = 0;
    const scanned = source.scan({
      onStep(step) {
        beginning.at ??= step.at;
        if (step.type === "session") beginning.cwd ??= step.cwd;
        return ++steps >= FIRST_STEPS || (beginning.cwd !== undefined && beginning.at !== undefined);
      },
    });
    // A subagent can be judged without its parent.
    await (source === own ? scanned : scanned.catch(() => undefined));
  }
  return beginning;
}

function depthOf(path: string): number {
  return resolve(path).split(sep).length;
}

function isJson(path: string): boolean {
  return /\.json$/i.test(path);
}

function startsAsJson(path: string): boolean {
  return /^\s*(?:\[\s*)?\{\s*"/.test(decodeText(readBefore(path, 64, 64)));
}

function stemOf(path: string): string {
  return join(dirname(path), basename(path).split(".")[0] ?? "");
}
