import { factsOf } from "../../evidence/facts/facts.ts";
import { isBystander, isTestFile } from "../../evidence/ledger/file-roles.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../model/settings.ts";
import type { StoredJudgement } from "../../model/verdict.ts";
import { NO_FILES } from "../../model/workspace.ts";
import { ecosystemOfFile } from "../../tools/runners/index.ts";
import { relativeTo } from "../../util/paths.ts";
import { findStop, judgeStop } from "../judge-stop.ts";
import type { PastSession } from "../past-session.ts";
import type { Trace } from "../trace/format.ts";
import { UNKNOWN_HARNESS } from "../trace/read.ts";
import { TraceWriter } from "../trace/write.ts";
import { moved, redacted } from "./redact.ts";
import { type Act, type Block, type Scene, sceneOf, stepsOf } from "./scene.ts";
import { expendable } from "./shrink.ts";

export interface Case {
  trace: Trace;
  /** Present where the default settings would not block it. */
  settings?: Pick<Settings, "preset" | "rules">;
}

/** Kept whether or not the verdict needs them: the step that Onus overlooked is likely among them. */
const LAST_ACTS = 8;

/** A small session that Onus reads as it read the blocked one, and that holds only the words which it needs for that. */
export async function caseOf(block: Block): Promise<Case> {
  const { accusations, project } = block;
  const rules = Object.fromEntries(accusations.flatMap(({ rule }) => (rule ? [[rule, "block" as const]] : [])));
  const special = { preset: project.settings.preset, rules };
  const isBlocked = async (scene: Scene, own: Case["settings"]) => {
    const { decision, judgements } = await replay(scene, own);
    return decision === "block" && isRepeatedIn(judgements, accusations);
  };

  const whole = moved(sceneOf(block));
  const settings = (await isBlocked(whole, undefined)) || !(await isBlocked(whole, special)) ? undefined : special;
  const verdict = async (scene: Scene) => (await replay(scene, settings)).verdict;
  const reading = async (scene: Scene) => (await replay(scene, settings)).reading;
  const less = (acts: Set<Act>) => ({ ...whole, acts: whole.acts.filter((act) => !acts.has(act)) });
  const wholeVerdict = await verdict(whole);
  const early = whole.acts.slice(0, -LAST_ACTS);
  const short = less(await expendable(early, async (acts) => (await verdict(less(acts))) === wholeVerdict));

  const shortReading = await reading(short);
  const readsAlike = async (scene: Scene) => (await reading(scene)) === shortReading;
  const scene = await redacted(await withFewerLines(short, readsAlike), readsAlike);
  const [trace] = (await new TraceWriter().tracesOf(sessionOf(scene), new Map())) as [Trace];
  const blocked = accusations.map(({ rule, reason, premises = [] }) => ({
    rule,
    reason,
    premises: Object.fromEntries(premises.map(({ premise, answer }) => [premise, answer])),
  }));
  return { trace: { ...trace, meta: { ...trace.meta, blocked } }, settings };
}

export function isRepeatedIn(judged: { verdict: string; rule?: string | null }[], accusations: StoredJudgement[]) {
  return accusations.every(({ rule }) =>
    judged.some((one) => one.verdict === "unsupported" && (rule === undefined || one.rule === rule)),
  );
}

/** Without the lines of output, scripts and here-documents that make no difference. */
async function withFewerLines(scene: Scene, readsAlike: (scene: Scene) => Promise<boolean>): Promise<Scene> {
  const linesOf = ({ call, result }: Act) => [
    ...(call.kind === "shell" ? call.command.split("\n").slice(1) : []),
    ...(result?.output?.split("\n") ?? []),
  ];
  const without = (dropped: Set<string>): Scene => {
    const rest = (text: string, kept: number) =>
      text
        .split("\n")
        .filter((line, index) => index < kept || !dropped.has(line))
        .join("\n");
    const acts = scene.acts.map(({ call, result, ...times }) => ({
      ...times,
      call: call.kind === "shell" ? { ...call, command: rest(call.command, 1) } : call,
      result: result && { ...result, output: result.output && rest(result.output, 0) },
    }));
    return { ...scene, acts };
  };
  return without(await expendable([...new Set(scene.acts.flatMap(linesOf))], (lines) => readsAlike(without(lines))));
}

/** `verdict` and `reading` are equal for two scenes that are judged alike, and whose steps are also understood alike. */
async function replay(scene: Scene, own: Case["settings"]) {
  const project = { root: scene.root, settings: { ...DEFAULT_SETTINGS, ...own }, files: NO_FILES };
  const stop = await findStop(sessionOf(scene), {});
  const { decision, judgements } = judgeStop(stop, project);
  const verdicts = judgements.map((one) => [one.claim.kind, "rule" in one ? one.rule : one.cause, one.timeline.length]);
  const verdict = JSON.stringify([decision, verdicts]);
  const { runs, changes, commands } = factsOf(stop.record(), project, "");
  const reading = JSON.stringify([
    verdict,
    judgements.map(({ claim }) => [claim.plain, claim.breadth, claim.qualified]),
    runs.map(({ kind, outcome, runners }) => [kind, outcome.state, runners]),
    changes
      .map(({ path }) => relativeTo(scene.root, path))
      .map((name) => [ecosystemOfFile(name), isBystander(name), isTestFile(name)]),
    commands.map(({ parts }) => parts.map(({ part, resolution }) => [part.invocation.role, resolution.runsUnknown])),
  ]);
  return { decision, judgements, verdict, reading };
}

function sessionOf(scene: Scene): PastSession {
  const steps = stepsOf(scene);
  const scan: PastSession["own"]["scan"] = async ({ onStep }) => {
    steps.some((step, index) => onStep(step, index + 1));
    return { lines: steps.length, cutOff: false };
  };
  return { harness: UNKNOWN_HARNESS, family: "case", own: { path: "case", scan }, history: [], subagents: [] };
}
