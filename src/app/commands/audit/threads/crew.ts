import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { attempt } from "../../../../util/errors.ts";
import type { JudgedSession } from "../judge-session.ts";
import type { Projects } from "../projects.ts";
import { type Done, judgeNext, type Work } from "./work.ts";

/** Each thread loads and warms up all the code again, which with less than this to judge costs more CPU than it saves time. */
const BYTES_PER_THREAD = 32e6;
/** More would take an audit over 300 MB. */
const MAX_THREADS = 3;
const YOUNG_HEAP_MB = 12;

/** How many threads are worth starting for these transcripts. */
export function threadsFor(paths: string[]): number {
  const bytes = paths.reduce((sum, path) => sum + (attempt(() => statSync(path).size) ?? 0), 0);
  return Math.min(Math.floor(bytes / BYTES_PER_THREAD), availableParallelism(), MAX_THREADS);
}

/** Judges sessions ahead of their turn, on several threads, of which the caller's is one. */
export class Crew {
  readonly #work: Work;
  readonly #projects: Projects;
  readonly #workers: Worker[];
  readonly #indexes: Map<string, number>;
  readonly #done = new Map<number, Done>();
  #running: number;
  #wake = () => {};

  constructor(threads: number, work: Omit<Work, "taken">, projects: Projects) {
    this.#work = { ...work, env: { ...work.env }, taken: new Int32Array(new SharedArrayBuffer(4)) };
    this.#projects = projects;
    this.#indexes = new Map(work.sessions.map(({ path }, index) => [path, index]));
    this.#workers = Array.from({ length: threads - 1 }, () => this.#start());
    this.#running = this.#workers.length;
  }

  /** `undefined` when the caller must judge it: it is none of the crew's, could not be read, or its thread has died. */
  async judged(path: string): Promise<JudgedSession | undefined> {
    const index = this.#indexes.get(path);
    if (index === undefined) return undefined;
    while (!this.#done.has(index)) {
      const own = await judgeNext(this.#work, this.#projects);
      if (own) this.#done.set(own.index, own);
      else if (this.#running === 0) break;
      // Reading a plain file never yields to the event loop, on which the other threads' results arrive.
      await (own ? setImmediate() : new Promise<void>((wake) => (this.#wake = wake)));
    }
    const judged = this.#done.get(index)?.judged;
    this.#done.delete(index);
    return judged;
  }

  async dismiss(): Promise<void> {
    await Promise.all(this.#workers.map((worker) => worker.terminate()));
  }

  #start(): Worker {
    const options = { workerData: this.#work, resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB } };
    return new Worker(join(__dirname, "audit-thread.cjs"), options)
      .on("message", (done: Done) => {
        this.#done.set(done.index, done);
        this.#wake();
      })
      .on("error", (error) => process.emitWarning(`A thread of the audit ended early: ${error.message}`))
      .on("exit", () => {
        this.#running--;
        this.#wake();
      });
  }
}
