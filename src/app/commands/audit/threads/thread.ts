import { parentPort, workerData } from "node:worker_threads";
import { openProjects } from "../projects.ts";
import { judgeNext, type Work } from "./work.ts";

void run(workerData);

async function run(work: Work): Promise<void> {
  const projects = await openProjects(work.env, work.config);
  for (let done = await judgeNext(work, projects); done; done = await judgeNext(work, projects)) {
    parentPort?.postMessage(done);
  }
}
