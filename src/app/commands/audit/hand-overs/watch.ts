import { factsOf } from "../../../../evidence/facts/facts.ts";
import type { Run } from "../../../../evidence/facts/runs.ts";
import { timelineOf } from "../../../../gates/claims/wording.ts";
import type { Project } from "../../../../model/project.ts";
import type { Call } from "../../../../model/step.ts";
import type { PastSession } from "../../../../session/past-session.ts";
import { isRealTime, type PastStop } from "../../../../session/replay.ts";
import { recordUnder } from "../../../../session/same-file.ts";
import { shortHash } from "../../../../util/hash.ts";
import { basename } from "../../../../util/paths.ts";
import { maskSecrets } from "../../../../util/secrets.ts";
import type { HandOverFinding } from "../../../public/report.ts";
import { publicMoment } from "../../../to-public/claim.ts";
import { deliveriesIn, isPush } from "./carried.ts";
import { ciAfter, judgeHandOver } from "./judge.ts";

const MAY_HAND_OVER = /\b(?:push|create|new)\b/;

/** Collects a session's hand-overs as it is replayed. A record keeps only the newest calls, so it looks more than once. */
export class HandOverWatch {
  /** By id. Null for one that does not count. */
  readonly #found = new Map<string, HandOverFinding | null>();
  readonly #replies: { agent: string; at: number; model?: string }[] = [];
  readonly #session: PastSession;
  readonly #projectAt: (cwd: string) => Project;
  #isWorthLooking = false;

  constructor(session: PastSession, projectAt: (cwd: string) => Project) {
    this.#session = session;
    this.#projectAt = projectAt;
  }

  noteCall(call: Call): void {
    this.#isWorthLooking ||= call.kind === "shell" && MAY_HAND_OVER.test(call.command);
  }

  noteStop({ agent, at, session }: PastStop): void {
    this.#replies.push({ agent, at, model: session.model });
  }

  /** The first look at a hand-over has the most of what led up to it, and the last the most of what CI then said. */
  look(now: PastStop): void {
    if (!this.#isWorthLooking) return;
    const project = this.#projectAt(now.session.cwd ?? "");
    const facts = factsOf(recordUnder(project.root, now.record()), project, "");
    for (const handOver of deliveriesIn(facts)) {
      const { run } = handOver;
      // Only a fork's history and a subagent's parent have no lines, and those count where they are read.
      if (run.entry.line === undefined) continue;
      const id = idOf(run, now);
      const known = this.#found.get(id);
      if (known) known.ci = ciAfter(handOver) ?? known.ci;
      if (known !== undefined) continue;
      const verdict = judgeHandOver(handOver, facts);
      this.#found.set(
        id,
        verdict === undefined
          ? null
          : {
              id,
              ...this.#placeOf(run, now, project),
              type: isPush(run) ? "push" : "pull-request",
              command: run.part.invocation.text,
              state: verdict.state,
              cause: verdict.cause,
              detail: maskSecrets(verdict.detail),
              ci: ciAfter(handOver),
              projectHasChecks: project.settings.checks.length > 0,
              timeline: timelineOf(verdict.shownBy, project.root).map(publicMoment),
            },
      );
    }
  }

  found(): HandOverFinding[] {
    return [...this.#found.values()].flatMap((handOver) => handOver ?? []);
  }

  #placeOf({ at, entry: { agent, line = 0 } }: Run, now: PastStop, project: Project) {
    const { harness, own, subagents } = this.#session;
    const reply = this.#replies.find((one) => one.agent === agent && one.at >= at);
    return {
      time: isRealTime(at) ? new Date(at).toISOString() : null,
      harness,
      model: reply?.model ?? now.session.model ?? null,
      project: basename(project.root) || null,
      session: now.session.id ?? null,
      subagent: agent || null,
      path: (subagents.find((one) => one.agent === agent)?.source ?? own).path,
      line,
    };
  }
}

/** The same in a fork's copy. Without a time, a call cannot be known for a copy. */
function idOf({ at, index, entry }: Run, now: PastStop): string {
  return shortHash(JSON.stringify([isRealTime(at) ? "" : now.session.id, entry.id, Math.floor(at), index]));
}
