import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Concluded, Question } from "../../gates/excuses/investigation.ts";
import { freeSeats, investigationsFolder } from "../../host/state/investigation-workers.ts";
import * as store from "../../host/state/investigations.ts";
import type { Env } from "../../model/env.ts";
import { messageOf } from "../../util/errors.ts";
import type { Situation } from "./session.ts";

/** Harnesses cut long advice short. The rest waits for the next step. */
const MAX_PER_STEP = 6;

export async function start(
  { event, harness, env, root, folder, settings }: Situation,
  inbox: string,
  questions: (Question & { key: string })[],
): Promise<void> {
  const { sessionId = "", cwd, at } = event;
  const { timeoutSeconds, runners } = settings;
  const session = { harness: harness.id, program: await harness.runningProgram?.(env), sessionId };
  const shared = { ...session, agent: event.agent?.id, cwd, root, timeoutSeconds, runners, queuedAt: at };
  const queued = questions.map(({ key, claim, prompt }, index) => {
    const job: store.Job = { id: store.newJobId(at, index), mode: "investigate", ...shared, claim, prompt };
    const jobFolder = store.queueJob(env, inbox, job);
    store.noteAsked(folder, key, at);
    return jobFolder;
  });
  await startWorkers(env, inbox, queued);
}

export async function collect({ event, env }: Situation, inbox: string): Promise<Concluded[]> {
  const open = store.openInvestigations(env, inbox, Date.now());
  const queued = open.filter(({ state }) => state === "queued").map(({ folder }) => folder);
  await startWorkers(env, inbox, queued);

  const concluded: Concluded[] = [];
  for (const { folder, job, conclusion } of open) {
    // A subagent has usually ended by now, and then the main agent is the one to tell.
    const isListener = event.agent === undefined || event.agent.id === job.agent;
    if (!conclusion || !isListener || concluded.length === MAX_PER_STEP) continue;
    if (store.claimResult(env, folder, conclusion)) concluded.push({ claim: job.claim, agent: job.agent, conclusion });
  }
  store.removeIfEmpty(inbox);
  return concluded;
}

/** What finds no seat stays queued, for a worker of this session that comes free or for the session's next step. */
async function startWorkers(env: Env, inbox: string, queued: string[]): Promise<void> {
  if (queued.length === 0) return;
  const worker = join(__dirname, "worker.cjs");
  try {
    if (!existsSync(worker)) throw new Error(`${worker} is missing`);
    for (let wanted = Math.min(queued.length, freeSeats(env, Date.now())); wanted > 0; wanted--) {
      const { spawn } = await import("node:child_process");
      // A harness waits for the hook's pipes to close, so the worker must hold none of them.
      const child = spawn(process.execPath, [worker, inbox], {
        cwd: investigationsFolder(env),
        env,
        detached: true,
        stdio: "ignore",
        windowsHide: true,
      });
      // The jobs stay queued, and the next step tries again.
      child.on("error", () => {}).unref();
    }
  } catch (error) {
    const reason = `no worker could be started: ${messageOf(error)}`;
    for (const folder of queued) store.conclude(folder, { outcome: "unchecked", reason });
  }
}
