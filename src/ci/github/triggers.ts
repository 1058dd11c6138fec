import { stringsOf } from "../../tools/tasks/lookup.ts";
import { asObject, isObject, type JsonObject } from "../../util/json.ts";
import { asGlob } from "../job.ts";
import { OUR_NAME } from "./expressions.ts";

export interface Trigger {
  /** The `github` context of an ordinary event of this kind. */
  github: JsonObject;
  when: string[];
}

/** Those of a workflow's events that a pushed commit sets off. */
export function triggersOf(on: unknown): Trigger[] {
  const events = isObject(on) ? on : Object.fromEntries(stringsOf(on).map((name) => [name, {}]));
  return ["pull_request", "push", "merge_group"].flatMap((name) => {
    const filters = asObject(events[name]);
    if (!(name in events) || !followsCommits(name, filters)) return [];
    return [{ github: contextOf(name), when: pathsOf(filters) }];
  });
}

function followsCommits(event: string, filters: JsonObject): boolean {
  if (event === "pull_request")
    return (
      filters.types === undefined || stringsOf(filters.types).some((type) => /^(?:opened|synchronize)$/.test(type))
    );
  if ("branches" in filters) return stringsOf(filters.branches).some((branch) => !/release|deploy|pages/.test(branch));
  if (stringsOf(filters["branches-ignore"]).includes("**")) return false;
  return "branches-ignore" in filters || !("tags" in filters || "tags-ignore" in filters);
}

function pathsOf(filters: JsonObject): string[] {
  const ignored = stringsOf(filters["paths-ignore"]);
  if (ignored.length === 0) return stringsOf(filters.paths).map(asGlob);
  return ["**", ...ignored.map((path) => asGlob(path.startsWith("!") ? path.slice(1) : `!${path}`))];
}

function contextOf(event: string): JsonObject {
  const isPush = event === "push";
  const head = { repo: { full_name: OUR_NAME, fork: false } };
  const pullRequest = { draft: false, merged: false, title: "", labels: [], user: { login: "someone" }, head };
  return {
    event_name: event,
    ref: isPush ? "refs/heads/topic" : "refs/pull/1/merge",
    ref_type: "branch",
    actor: "someone",
    repository: OUR_NAME,
    repository_owner: OUR_NAME,
    workspace: ".",
    event: {
      action: isPush ? null : "synchronize",
      head_commit: isPush ? { message: "" } : null,
      pull_request: event === "pull_request" ? pullRequest : null,
      repository: { fork: false },
      inputs: null,
    },
  };
}
