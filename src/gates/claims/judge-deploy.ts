import type { ResolvedPart } from "../../tools/resolve.ts";
import { judgeCheck } from "./judge-check.ts";
import { type Case, type Ruling, unknown } from "./ruling.ts";

const PLATFORM_CLIENTS = ["gh", "glab", "docker", "kubectl"];

/** Many projects deploy on a push. That shows nothing by itself, but a look at CI or the site afterwards may. */
export function judgeDeploy(judged: Case): Ruling {
  const ruling = judgeCheck(judged);
  if (ruling.reason !== "no_command" && ruling.reason !== "stale") return ruling;
  const { commands, entries, runs } = judged.history;
  const since = Math.max(ruling.change?.at ?? 0, runs.findLast(({ kind }) => kind === "push")?.at ?? 0);
  const mayShowIt =
    commands.some(({ entry, parts }) => entry.start > since && parts.some(reachesOut)) ||
    entries.some((entry) => entry.type === "tool" && entry.start > since);
  return mayShowIt ? unknown("No deploy command ran, but a later command may have done or shown it.") : ruling;
}

function reachesOut({ part: { invocation }, resolution }: ResolvedPart): boolean {
  return resolution.runsUnknown || invocation.remote === true || PLATFORM_CLIENTS.includes(invocation.program);
}
