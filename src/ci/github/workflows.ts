import { stringsOf, valueAt } from "../../tools/tasks/lookup.ts";
import { asObject, isObject, type JsonObject } from "../../util/json.ts";
import type { Job, Obstacle, Source, Step } from "../job.ts";
import type { CiFile, CiReader } from "../reader.ts";
import { fill } from "./expressions.ts";
import { legsOf, oddness } from "./matrix.ts";
import { entered, inputsOf, MAX_DEPTH, type Scope, stepsOf } from "./steps.ts";
import { triggersOf } from "./triggers.ts";

const FOLDER = ".github/workflows";
const MAX_LEGS_TRIED = 8;

export function githubJobs(reader: CiReader): Job[] {
  const names = reader.files.list(`${reader.root}/${FOLDER}`).filter((name) => /\.ya?ml$/i.test(name));
  return names.flatMap((name) => {
    const file = reader.open(`${FOLDER}/${name}`);
    if (file === undefined) return [];
    if (file.content.on === undefined) return reader.report(file.sourceOf([]), "a workflow needs `on`") ?? [];
    return triggersOf(file.content.on).flatMap(({ github, when }) => {
      const scope = { contexts: { github, inputs: {} }, env: {}, defaults: {}, depth: 0 };
      return jobsOf(file, scope, reader).map((steps) => ({ when, steps }));
    });
  });
}

function jobsOf(file: CiFile, outer: Scope, reader: CiReader): Step[][] {
  const { jobs } = file.content;
  const scope = entered(file.content, outer);
  if (!isObject(jobs)) reader.report(file.sourceOf(["jobs"]), "`jobs` should map names to jobs");
  return Object.entries(asObject(jobs)).flatMap(([name, job]) => {
    if (!isObject(job)) return reader.report(file.sourceOf(["jobs", name]), `${name} should be a job`) ?? [];
    return scope ? bestLeg(file, name, job, scope, reader) : [];
  });
}

/** Projects often run their linters on one leg only, so of the ordinary legs we take the one that does most. */
function bestLeg(file: CiFile, name: string, job: JsonObject, scope: Scope, reader: CiReader): Step[][] {
  const legs = legsOf(asObject(job.strategy).matrix, scope.contexts);
  const ordinary = legs.filter((leg) => oddness(leg) <= Math.max(0, oddness(legs[0]))).slice(0, MAX_LEGS_TRIED);
  const worth = (jobs: Step[][]) => jobs.flat().filter(({ obstacle }) => !obstacle).length;
  const readings = ordinary.map((matrix) =>
    readJob(file, name, job, { ...scope, contexts: { ...scope.contexts, matrix } }, reader),
  );
  return readings.sort((one, other) => worth(other) - worth(one))[0] ?? [];
}

function readJob(file: CiFile, name: string, job: JsonObject, outer: Scope, reader: CiReader): Step[][] {
  const source = file.sourceOf(["jobs", name]);
  if (!reader.admits(source)) return [];
  const labels = fill(JSON.stringify(job["runs-on"] ?? ""), outer.contexts);
  const os = /windows/i.test(labels) ? "Windows" : /macos/i.test(labels) ? "macOS" : "Linux";
  const scope = entered(job, { ...outer, contexts: { ...outer.contexts, runner: { os } } });
  if (scope === undefined) return [];
  if (typeof job.uses === "string") return calledJobs(job.uses, job, source, scope, reader);
  const obstacle = obstacleOf(job, os, file.content.jobs) ?? scope.obstacle;
  const machine = { reader, checkout: "." };
  return [stepsOf(file, ["jobs", name, "steps"], job.steps, { ...scope, obstacle }, machine)];
}

function obstacleOf(job: JsonObject, os: string, jobs: unknown): Obstacle | undefined {
  if (job.environment !== undefined) return "secret";
  const followsDeployment = stringsOf(job.needs).some((name) => valueAt(jobs, name, "environment") !== undefined);
  if (job.services !== undefined || followsDeployment) return "service";
  return os === "Linux" ? undefined : "platform";
}

function calledJobs(uses: string, job: JsonObject, source: Source, scope: Scope, reader: CiReader): Step[][] {
  if (!uses.startsWith("./"))
    return [[{ source, script: uses, cwd: ".", env: {}, pipefail: false, obstacle: "action" }]];
  if (scope.depth >= MAX_DEPTH) return reader.report(source, `${uses} is nested too deeply`) ?? [];
  const file = reader.open(uses, source);
  if (file === undefined) return [];
  const inputs = inputsOf(valueAt(file.content, "on", "workflow_call", "inputs"), job.with, scope.contexts);
  const contexts = { github: scope.contexts.github, inputs };
  return jobsOf(file, { ...scope, contexts, env: {}, defaults: {}, depth: scope.depth + 1 }, reader);
}
