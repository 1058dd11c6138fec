import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { HARNESSES } from "../../src/harnesses/registry.ts";
import { identify } from "../../src/harnesses/transcript-file.ts";
import type { Step } from "../../src/model/step.ts";
import { type PastSession, sessionOfFile } from "../../src/session/past-session.ts";

export interface Session {
  /** `<owner>+<repository>/<name>`, as the labels give it. */
  file: string;
  /** Replays from memory. */
  past: PastSession;
  steps: Step[];
  /** The transcript's line of each step. */
  lines: number[];
}

export interface Choice {
  part: "all" | "set-aside" | "tuning";
  owners?: string[];
}

export function repositoriesIn(folder: string, { part, owners }: Choice): string[] {
  const setAside = readFileSync(new URL("set-aside.txt", import.meta.url), "utf8")
    .toLowerCase()
    .split(/\s+/);
  return readdirSync(folder)
    .filter((name) => {
      const [owner = "", repository] = name.toLowerCase().split("+");
      const isInPart = part === "all" || setAside.includes(owner) === (part === "set-aside");
      return repository !== undefined && isInPart && (owners?.some((one) => one.toLowerCase() === owner) ?? true);
    })
    .sort();
}

/** Oldest first, so that a stop which a fork copied counts where it was made. */
export async function readRepository(folder: string, name: string): Promise<{ sessions: Session[]; unread: string[] }> {
  const sessions: Session[] = [];
  const unread: string[] = [];
  const paths = readdirSync(join(folder, name))
    .filter((file) => /\.jsonl?(?:\.gz|\.zst)?$/.test(file))
    .map((file) => join(folder, name, file));
  for (const path of paths.sort()) {
    const file = relative(folder, path);
    const transcript = await identify(path, HARNESSES);
    if (transcript === undefined) unread.push(file);
    else sessions.push({ file, ...(await inMemory(await sessionOfFile(transcript))) });
  }
  const began = ({ steps }: Session) => steps.find(({ at }) => at !== undefined)?.at ?? 0;
  return { sessions: sessions.sort((a, b) => began(a) - began(b)), unread };
}

async function inMemory(past: PastSession): Promise<Omit<Session, "file">> {
  const steps: Step[] = [];
  const lines: number[] = [];
  const end = await past.own.scan({
    onStep(step, line) {
      steps.push(step);
      lines.push(line);
      return false;
    },
  });
  const scan: PastSession["own"]["scan"] = async ({ onStep }) => {
    steps.some((step, index) => onStep(step, lines[index] ?? 0));
    return end;
  };
  return { past: { ...past, own: { ...past.own, scan } }, steps, lines };
}
