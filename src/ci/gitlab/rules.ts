import { stringsOf } from "../../tools/tasks/lookup.ts";
import { asArray, asObject, asString, isObject, type JsonObject } from "../../util/json.ts";
import { holds } from "../github/expressions.ts";
import { asGlob } from "../job.ts";

export interface Pipeline {
  /** Its names in `only` and `except`. */
  refs: string[];
  variables: Record<string, string | null>;
}

export interface Admission {
  /** `undefined`: only CI can tell. */
  runs: boolean | undefined;
  when: string[];
  /** The rule that lets the job in, whose keys override the job's. */
  rule: JsonObject;
}

const ORDINARY = { CI: "true", CI_COMMIT_TAG: null, CI_DEFAULT_BRANCH: "main", CI_COMMIT_REF_NAME: "topic" };

/** A merge request, and a push to a branch that is not the default one. */
export const PIPELINES: Pipeline[] = [
  {
    refs: ["merge_requests"],
    variables: {
      ...ORDINARY,
      CI_PIPELINE_SOURCE: "merge_request_event",
      CI_COMMIT_BRANCH: null,
      CI_MERGE_REQUEST_IID: "1",
      CI_MERGE_REQUEST_ID: "1",
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
    },
  },
  {
    refs: ["branches", "pushes"],
    variables: {
      ...ORDINARY,
      CI_PIPELINE_SOURCE: "push",
      CI_COMMIT_BRANCH: "topic",
      CI_MERGE_REQUEST_IID: null,
      CI_MERGE_REQUEST_ID: null,
      CI_OPEN_MERGE_REQUESTS: null,
    },
  },
];

/** Whether a job, or the `workflow`, runs in a pipeline. */
export function admission(job: JsonObject, pipeline: Pipeline, own: Record<string, string>): Admission {
  if (job.rules === undefined) return byOnlyAndExcept(job, pipeline);
  const variables = { ...own, ...pipeline.variables };
  let isSure = true;
  for (const rule of asArray(job.rules).map(asObject)) {
    const applies = rule.if === undefined || conditionHolds(asString(rule.if) ?? "?", variables);
    const excludes = rule.when === "never" || rule.when === "manual";
    // A rule that switches the job off for some files, or on a variable set by hand, is the exception.
    if (applies === false || (excludes && (applies === undefined || rule.changes !== undefined))) continue;
    if (applies) return { runs: excludes && isSure ? false : !excludes || undefined, when: changesOf(rule), rule };
    isSure = false;
  }
  return { runs: isSure ? false : undefined, when: [], rule: {} };
}

function byOnlyAndExcept({ only, except }: JsonObject, { refs }: Pipeline): Admission {
  const refsOf = (filter: unknown) => stringsOf(isObject(filter) ? filter.refs : filter);
  const names = (filter: unknown) => refsOf(filter).some((ref) => refs.includes(ref.split("@", 1)[0] ?? ""));
  const runs = (refsOf(only).length === 0 || names(only)) && !names(except);
  const isSure = asObject(only).variables === undefined;
  return { runs: runs && (isSure || undefined), when: changesOf(asObject(only)), rule: {} };
}

function changesOf({ changes }: JsonObject): string[] {
  const paths = stringsOf(isObject(changes) ? changes.paths : changes);
  return paths.some((path) => path.includes("$")) ? [] : paths.map(asGlob);
}

/** Respelled as one of GitHub's expressions. A project's regular expression is never run, so a match is unknown. */
function conditionHolds(condition: string, variables: Pipeline["variables"]): boolean | undefined {
  const respelled = condition.replace(
    /\$\{?(\w+)\}?(?: *([=!])~ *(?:\/(?:[^/\\]|\\.)*\/\w*|\$\w+))?|"([^"]*)"|'[^']*'/g,
    (text, name?: string, match?: string, quoted?: string) => {
      if (name === undefined) return quoted === undefined ? text : `'${quoted.replaceAll("'", "''")}'`;
      if (match === undefined) return `variables.${name}`;
      return variables[name] === null ? String(match === "!") : "unknown";
    },
  );
  return holds(respelled, { variables });
}
