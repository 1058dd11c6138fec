import type { Env } from "../../../../model/env.ts";
import { type JudgedSession, judgeSession } from "../judge-session.ts";
import { openFile } from "../open.ts";
import type { Projects } from "../projects.ts";

/** What every thread of an audit is given. */
export interface Work {
  /** The transcripts, in the order in which they are counted, each with the folder that its session began in. */
  sessions: { path: string; cwd: string }[];
  /** One number in shared memory: how many of them have been taken. */
  taken: Int32Array;
  env: Env;
  config?: string;
  since?: number;
}

/** Without `judged`, something could not be read. Errors lose their class between threads, so none is passed on. */
export interface Done {
  index: number;
  judged?: JudgedSession;
}

/** Judges the first session that no thread has taken, as if no other held its stops. `undefined` when none is left. */
export async function judgeNext({ sessions, taken, since }: Work, projects: Projects): Promise<Done | undefined> {
  const index = Atomics.add(taken, 0, 1);
  const next = sessions[index];
  if (next === undefined) return undefined;
  try {
    const [opened, { projectAt }] = [await openFile(next.path), await projects.open(next.cwd)];
    if (opened.type !== "transcript") return { index };
    const judged = await judgeSession(opened.session, { projectAt, since, seen: new Set() });
    return judged.end.unreadSubagents.length > 0 ? { index } : { index, judged };
  } catch {
    return { index };
  }
}
