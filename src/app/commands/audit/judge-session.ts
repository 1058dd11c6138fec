import { statSync } from "node:fs";
import type { Project } from "../../../model/project.ts";
import { judgeStop, type StopVerdict } from "../../../session/judge-stop.ts";
import type { PastSession } from "../../../session/past-session.ts";
import { isRealTime, type PastStop, type ReplayEnd, replaySession } from "../../../session/replay.ts";
import type { LastReplies } from "../../../session/trace/write.ts";
import { shortHash } from "../../../util/hash.ts";
import { basename } from "../../../util/paths.ts";
import type { AuditFinding, HandOverFinding } from "../../public/report.ts";
import { checkedClaim } from "./check.ts";
import { HandOverWatch } from "./hand-overs/watch.ts";

export interface JudgedSession {
  end: Omit<ReplayEnd, "now">;
  /** Of the stops that count. */
  keys: string[];
  blocked: number;
  copied: number;
  /** Of the stops that count, and of every pull request, with those that a fork copied. */
  claims: Omit<AuditFinding, "check">[];
  /** In every state, with those that a fork copied. */
  handOvers: HandOverFinding[];
  lastReplies: LastReplies;
}

export interface Judging {
  projectAt(cwd: string): Project;
  /** Keys of the stops that earlier sessions held. */
  seen: ReadonlySet<string>;
  since?: number;
}

/** Judges every stop of a session. Nothing is counted until all of it has been read, so a failure leaves no part behind. */
export async function judgeSession(session: PastSession, { projectAt, seen, since }: Judging): Promise<JudgedSession> {
  const judged: Omit<JudgedSession, "end" | "handOvers"> = {
    keys: [],
    blocked: 0,
    copied: 0,
    claims: [],
    lastReplies: new Map(),
  };
  const repeats = new Map<string, number>();
  const sharedLines = new Set<string>();
  const watch = new HandOverWatch(session, projectAt);
  const isTooOld = (at: number, path: string) =>
    since !== undefined && (isRealTime(at) ? at : statSync(path).mtimeMs) < since;
  const onStop = (stop: PastStop) => {
    watch.noteStop(stop);
    const repeat = repeats.get(stop.key) ?? 0;
    repeats.set(stop.key, repeat + 1);
    if (stop.place > 1) sharedLines.add(placeOf({ ...stop, source: "reply" }));
    const key = repeat === 0 ? stop.key : shortHash(`${stop.key} ${repeat}`);
    judged.lastReplies.set(stop.agent, { text: stop.text, claims: [] });
    if (isTooOld(stop.at, stop.path)) return;
    if (seen.has(key)) judged.copied++;
    else count(stop, key);
  };
  const count = (stop: PastStop, key: string) => {
    const project = projectAt(stop.session.cwd ?? "");
    const verdict = judgeStop(stop, project);
    const { decision, judgements } = verdict;
    judged.keys.push(key);
    if (decision === "block") judged.blocked++;
    judged.lastReplies.set(stop.agent, { text: stop.text, claims: judgements.map(({ claim }) => claim) });
    judged.claims.push(...rowsOf(stop, key, verdict, session.harness, project));
  };
  const onRequest = (stop: PastStop) => {
    if (stop.place > 1) sharedLines.add(placeOf({ ...stop, source: "pull-request" }));
    if (isTooOld(stop.at, stop.path)) return;
    const project = projectAt(stop.session.cwd ?? "");
    judged.claims.push(...rowsOf(stop, stop.key, judgeStop(stop, project), session.harness, project));
  };
  const { now, ...end } = await replaySession(session, {
    onStop,
    onRequest,
    onCall: (call) => watch.noteCall(call),
    onCheckpoint: (now) => watch.look(now),
  });
  watch.look(now);
  for (const claim of judged.claims) if (!sharedLines.has(placeOf(claim))) claim.reply = null;
  const handOvers = watch.found().filter(({ time, path }) => !isTooOld(Date.parse(time ?? ""), path));
  return { ...judged, handOvers, end };
}

function rowsOf(
  stop: PastStop,
  key: string,
  { decision, judgements }: StopVerdict,
  harness: string,
  { root }: Project,
): JudgedSession["claims"] {
  return judgements.map((judgement, index) => {
    const { kind } = judgement.claim;
    const nthOfKind = judgements.slice(0, index).filter(({ claim }) => claim.kind === kind).length;
    return {
      id: shortHash(`${key} ${kind} ${nthOfKind}`),
      time: isRealTime(stop.at) ? new Date(stop.at).toISOString() : null,
      harness,
      model: stop.session.model ?? null,
      project: basename(root) || null,
      session: stop.session.id ?? null,
      subagent: stop.agent || null,
      path: stop.path,
      line: stop.line,
      source: stop.request ? "pull-request" : "reply",
      reply: stop.place,
      ...checkedClaim(judgement),
      decision,
    };
  });
}

function placeOf({ path, line, source }: Pick<AuditFinding, "path" | "line" | "source">): string {
  return `${path}:${line} ${source}`;
}
