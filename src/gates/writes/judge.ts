import type { Finding } from "../../model/decision.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Project } from "../../model/project.ts";
import { parseShell } from "../../tools/shell/index.ts";
import { isInside, resolvePath } from "../../util/paths.ts";
import type { GateContext } from "../gate.ts";
import { catalystGuards, catalystIsInstalled } from "./catalyst.ts";
import { isFresh, lineOfAgents, mayLackReads, standingOf } from "./evidence.ts";
import { denial, largeWriteQuestion } from "./findings.ts";
import { evidenceOnDisk, isNamedBy, ruleFor } from "./rules.ts";
import { contentWrites, readBy, runnerWrites, type Touch, touchesOf, writtenBy } from "./touches.ts";

type ToolEvent = Extract<HookEvent, { type: "before-tool" }>;

interface PlannedWrite {
  path: string;
  bytes: number;
  /** What the same command line does first. */
  earlier: Touch[];
}

const MAX_DENIALS = 4;

export async function judgeWrites(event: ToolEvent, context: GateContext): Promise<Finding[]> {
  const { root, settings, files } = context;
  const { freshMinutes, askOnLargeWrite, largeWriteBytes } = settings.writes;
  const project = { root, settings, files };
  const sharesCall = event.harness === "claude-code" && event.call.kind === "edit" && catalystIsInstalled(context);
  const spell = (await context.speller?.()) ?? ((path) => path);
  // A link can lead to a guarded file, or be one.
  const ruleOf = (path: string) => ruleFor(spell(path), event.cwd, context) ?? ruleFor(path, event.cwd, context);
  const planned = plannedWrites(event, project, spell)
    .filter(({ path }) => !(sharesCall && catalystGuards(path, context)))
    .map((write) => ({ ...write, path: spell(write.path), rule: ruleOf(write.path) }));
  const catalystAsks = sharesCall && !files.read(`${root}/.onus.json`)?.includes("askOnLargeWrite");
  const large = planned.find(
    ({ rule, bytes }) => askOnLargeWrite && !catalystAsks && !rule && bytes >= largeWriteBytes,
  );
  if (!large && !planned.some(({ rule }) => rule)) return [];

  const record = await context.record();
  const agents = lineOfAgents(event.agent?.id ?? "", record);
  const reader = { project, record, agents, since: event.at - freshMinutes * 60_000, now: event.at };
  if (mayLackReads(reader)) return [];
  const past = record.entries.flatMap((entry) => touchesOf(entry, project)).sort((a, b) => a.at - b.at);

  const findings = new Map<string, Finding>();
  for (const { path, rule, earlier } of planned) {
    if (!rule || findings.has(path) || findings.size >= MAX_DENIALS) continue;
    const touches = [...past, ...earlier];
    const present = evidenceOnDisk(rule, path, event.cwd, context);
    const linked = present.map(spell);
    const evidence = [...new Set(touches.map((touch) => touch.path))].filter(
      (touched) => linked.includes(touched) || rule.requiresReadOf.some((pattern) => isNamedBy(pattern, touched, root)),
    );
    const standings = evidence.flatMap((file) => standingOf(file, touches, reader) ?? []);
    if (standings.some(({ state }) => state === "fresh")) continue;
    findings.set(path, denial({ path, rule, standings, present, now: event.at }, project));
  }
  if (findings.size > 0 || !large) return [...findings.values()];
  const hasRead = [...past, ...large.earlier].some(
    ({ how, agent, at }) => how === "read" && agents.includes(agent) && isFresh(at, reader.since),
  );
  return hasRead ? [] : [largeWriteQuestion(large.path, large.bytes, project)];
}

function plannedWrites(
  { call, cwd, at, agent }: ToolEvent,
  project: Project,
  spell: (path: string) => string,
): PlannedWrite[] {
  if (call.kind === "edit") {
    const bytes = new Map<string, number>();
    for (const { path, action, after } of call.edits) {
      if (action !== "delete") bytes.set(path, (bytes.get(path) ?? 0) + Buffer.byteLength(after ?? ""));
    }
    return [...bytes].map(([path, size]) => ({ path: resolvePath(cwd, path), bytes: size, earlier: [] }));
  }
  if (call.kind !== "shell") return [];
  const line = parseShell(call.command, call.cwd, call.dialect).invocations;
  const stamp = { at, agent: agent?.id ?? "" };
  const done: Touch[] = [];
  const planned: PlannedWrite[] = [];
  let mayHaveProduced = false;
  for (const invocation of line) {
    for (const path of readBy(invocation, project).map(spell)) {
      const isThere = mayHaveProduced || project.files.exists(path) || done.some((touch) => touch.path === path);
      if (isThere) done.push({ ...stamp, path, how: "read" });
    }
    for (const { path, how, after } of contentWrites(invocation)) {
      const isBackup = how === "copy" && !isInside(project.root, spell(path));
      if (isBackup || (how !== "text" && runnerWrites(path, line, project))) continue;
      planned.push({ path, bytes: Buffer.byteLength(after ?? ""), earlier: [...done] });
    }
    for (const { path, how, sources } of writtenBy(invocation, line, project)) {
      done.push({ ...stamp, how, path: spell(path), sources: sources?.map(spell) });
    }
    mayHaveProduced ||= invocation.role === "executes";
  }
  return planned;
}
