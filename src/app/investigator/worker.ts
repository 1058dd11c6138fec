import { setTimeout as sleep } from "node:timers/promises";
import { HEARTBEAT_MS, keepSeat, leaveSeat, takeSeat } from "../../host/state/investigation-workers.ts";
import { conclude, openInvestigations, takeJob } from "../../host/state/investigations.ts";
import { investigate } from "./investigate.ts";

const SEAT_TRIES = 5;

void work(process.argv[2] ?? "");

/** Serves one session's inbox only: the keys in this environment are that session's. */
async function work(inbox: string): Promise<void> {
  const { env } = process;
  const seat = await findSeat();
  if (seat === undefined) return;
  const stop = new AbortController();
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => stop.abort());
  const heartbeat = setInterval(() => {
    try {
      keepSeat(env, seat);
    } catch {
      // The state folder is gone, and nobody is left to tell.
      stop.abort();
    }
  }, HEARTBEAT_MS);
  try {
    while (!stop.signal.aborted) {
      const open = openInvestigations(env, inbox, Date.now());
      const taken = open.find(({ state, folder }) => state === "queued" && takeJob(folder, seat));
      if (!taken) break;
      conclude(taken.folder, await investigate(taken.job, env, stop.signal));
    }
  } finally {
    clearInterval(heartbeat);
    leaveSeat(env, seat);
  }
}

async function findSeat(): Promise<string | undefined> {
  for (let tries = 0; tries < SEAT_TRIES; tries++) {
    const seat = takeSeat(process.env);
    if (seat !== undefined) return seat;
    await sleep(Math.random() * 200);
  }
  return undefined;
}
