import { listOf, stringsOf, valueAt } from "../../tools/tasks/lookup.ts";
import { asArray, asObject, asString, isObject, type JsonObject } from "../../util/json.ts";
import { isListed } from "../../util/tables.ts";
import type { Job, Obstacle, Source } from "../job.ts";
import type { CiReader } from "../reader.ts";
import { definitionOf, merged, withIncludes } from "./definitions.ts";
import { admission, PIPELINES } from "./rules.ts";

const FILE = ".gitlab-ci.yml";
const NOT_JOBS = "default include stages variables workflow image services cache before_script after_script spec";
/** Settings of the runner, and places for its cache. */
const FOR_THE_RUNNER = /^(?:GIT_|FF_|DOCKER_|KUBERNETES_)|_CACHE|CACHE_|^(?:GOPATH|GO(?:MOD)?CACHE|CARGO_HOME)$/i;

export function gitlabJobs(reader: CiReader): Job[] {
  if (!reader.has(FILE)) return [];
  const files = withIncludes(reader, FILE);
  const all = files.map(({ content }) => content).reduce(merged, {});
  const shared = (name: string) => definitionOf(name, all).definition;
  const defaults = { services: all.services, before_script: all.before_script, ...shared("default") };
  const globals = variablesOf(all.variables);
  const pipelines = PIPELINES.filter((pipeline) => admission(shared("workflow"), pipeline, globals).runs !== false);
  return Object.keys(all).flatMap((name) => {
    const file = files.findLast(({ content }) => Object.hasOwn(content, name));
    if (name.startsWith(".") || isListed(NOT_JOBS, name) || file === undefined) return [];
    const source = file.sourceOf([name, "script"]);
    if (!isObject(all[name])) return reader.report(source, `${name} should be a job`) ?? [];
    const { definition, complete } = definitionOf(name, all);
    const inherits = (what: string) => valueAt(definition, "inherit", what) !== "false";
    const job: JsonObject = { ...(inherits("default") && defaults), ...definition };
    const env = { ...(inherits("variables") && globals), ...variablesOf(job.variables), ...firstLeg(job) };
    return pipelines.flatMap((pipeline) => {
      const { runs, when, rule } = admission(job, pipeline, env);
      const admitted = { ...job, ...rule };
      if (runs === false || isListed("manual never on_failure", asString(admitted.when))) return [];
      const obstacle =
        obstacleOf(admitted, shared) ?? (complete ? undefined : "unseen") ?? (runs ? undefined : "condition");
      return [{ when, steps: stepsOf(admitted, { ...env, ...variablesOf(rule.variables) }, source, obstacle) }];
    });
  });
}

/** A job's lines share one shell. */
function stepsOf(job: JsonObject, env: Record<string, string>, source: Source, obstacle?: Obstacle): Job["steps"] {
  const script = [job.before_script, job.script].flatMap((lines) => stringsOf(listOf(lines).flat(10))).join("\n");
  return [{ source, script, cwd: ".", env, pipefail: true, obstacle }];
}

function obstacleOf(job: JsonObject, jobNamed: (name: string) => JsonObject): Obstacle | undefined {
  if (job.environment !== undefined || job.release !== undefined) return "deploys";
  if (job.secrets !== undefined || job.id_tokens !== undefined) return "secret";
  const needed = asArray(job.needs).flatMap((need) => stringsOf(asObject(need).job ?? need));
  const followsDeployment = needed.some((name) => jobNamed(name).environment !== undefined);
  if (asArray(job.services).length > 0 || followsDeployment) return "service";
  if (job.allow_failure === "true") return "optional";
  return /windows|macos|nightly/i.test(JSON.stringify([job.tags, job.image])) ? "platform" : undefined;
}

function variablesOf(table: unknown): Record<string, string> {
  const entries = Object.entries(asObject(table)).filter(([name]) => !FOR_THE_RUNNER.test(name));
  return Object.fromEntries(entries.map(([name, value]) => [name, asString(asObject(value).value ?? value) ?? ""]));
}

function firstLeg(job: JsonObject): Record<string, string> {
  const [axes] = asArray(valueAt(job, "parallel", "matrix"));
  return Object.fromEntries(Object.entries(asObject(axes)).map(([name, values]) => [name, stringsOf(values)[0] ?? ""]));
}
