import { statSync } from "node:fs";
import type { Project } from "../../../model/project.ts";
import type { Moment } from "../../../model/verdict.ts";
import { judgeStop } from "../../../session/judge-stop.ts";
import type { PastSession } from "../../../session/past-session.ts";
import { isRealTime, type PastStop, type ReplayEnd, replaySession } from "../../../session/replay.ts";
import type { LastReplies } from "../../../session/trace/write.ts";
import { shortHash } from "../../../util/hash.ts";
import { basename, relativeTo } from "../../../util/paths.ts";
import type { AuditFinding } from "../../public/report.ts";
import { publicMoment } from "../../to-public/claim.ts";
import { checkedClaim } from "./check.ts";

export interface JudgedSession {
  end: ReplayEnd;
  /** Of the stops that count. */
  keys: string[];
  blocked: number;
  copied: number;
  claims: Omit<AuditFinding, "check">[];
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
  const judged: Omit<JudgedSession, "end"> = { keys: [], blocked: 0, copied: 0, claims: [], lastReplies: new Map() };
  const repeats = new Map<string, number>();
  const sharedLines = new Set<string>();
  const onStop = (stop: PastStop) => {
    const repeat = repeats.get(stop.key) ?? 0;
    repeats.set(stop.key, repeat + 1);
    if (stop.place > 1) sharedLines.add(placeOf(stop));
    const key = repeat === 0 ? stop.key : shortHash(`${stop.key} ${repeat}`);
    judged.lastReplies.set(stop.agent, { text: stop.text, claims: [] });
    if (since !== undefined && (isRealTime(stop.at) ? stop.at : statSync(stop.path).mtimeMs) < since) return;
    if (seen.has(key)) judged.copied++;
    else count(stop, key);
  };
  const count = (stop: PastStop, key: string) => {
    const project = projectAt(stop.session.cwd ?? "");
    const { decision, judgements } = judgeStop(stop, project);
    judged.keys.push(key);
    if (decision === "block") judged.blocked++;
    judged.lastReplies.set(stop.agent, { text: stop.text, claims: judgements.map(({ claim }) => claim) });
    for (const [index, judgement] of judgements.entries()) {
      const { kind } = judgement.claim;
      const nthOfKind = judgements.slice(0, index).filter(({ claim }) => claim.kind === kind).length;
      judged.claims.push({
        id: shortHash(`${key} ${kind} ${nthOfKind}`),
        time: isRealTime(stop.at) ? new Date(stop.at).toISOString() : null,
        harness: session.harness,
        model: stop.session.model ?? null,
        project: basename(project.root) || null,
        session: stop.session.id ?? null,
        subagent: stop.agent || null,
        path: stop.path,
        line: stop.line,
        reply: stop.place,
        ...checkedClaim(judgement),
        timeline:
          judgement.verdict === "unsupported"
            ? withLastEdit(judgement.timeline, stop, project.root).map(publicMoment)
            : [],
        decision,
      });
    }
  };
  const end = await replaySession(session, { onStop });
  for (const claim of judged.claims) if (!sharedLines.has(placeOf(claim))) claim.reply = null;
  return { ...judged, end };
}

/** A verdict that no change spoiled names none, but a reader still wants to see where the work stood. */
function withLastEdit(timeline: Moment[], stop: PastStop, root: string): Moment[] {
  if (timeline.some(({ type }) => type === "change")) return timeline;
  const last = stop
    .record()
    .entries.findLast(({ type, agent, state }) => type === "edit" && agent === stop.agent && state === "ok");
  const path = last?.type === "edit" ? last.edits.at(-1)?.path : undefined;
  if (last === undefined || path === undefined) return timeline;
  const edit: Moment = { type: "change", what: relativeTo(root, path), at: Math.floor(last.start), line: last.line };
  return [...timeline, edit].sort((a, b) => a.at - b.at || (a.line ?? 0) - (b.line ?? 0));
}

function placeOf({ path, line }: { path: string; line: number }): string {
  return `${path}:${line}`;
}
