import type { Step } from "../../../src/model/step.ts";
import { lastRunOf, looksLikeCheck, piecesOf } from "./commands.ts";
import { showsPass } from "./failures.ts";
import { sourceEdits } from "./languages.ts";
import { type Derived, NO_RUN, type Turn } from "./turn.ts";

const READS_CI = /\bgh (?:pr checks|run (?:view|watch))|statusCheckRollup/;

/** Removes every command that looks like a check. Other commands, tools and subagents stay. */
export function removeRuns({ steps, runs, kind }: Turn): Derived {
  if (lastRunOf(runs, kind) === undefined) return NO_RUN;
  const checks = runs.filter(({ pieces }) => pieces.some(looksLikeCheck));
  const removed = new Set(checks.flatMap(({ index, results }) => [index, ...results]));
  const kept = steps.filter((_, index) => !removed.has(index));
  const sinceEdit = kept.slice(sourceEdits(kept).at(-1)?.index ?? 0);
  if (sinceEdit.some((step) => showsRun(step, kind))) return { skipped: "what is left still shows a run" };
  return { steps: kept, change: `removed ${checks.length} of ${runs.length} commands` };
}

function showsRun(step: Step, kind: string): boolean {
  if (step.type === "prompt") return showsPass(step.text, kind);
  if (step.type === "result") return showsPass(step.result.output ?? "", kind);
  if (step.type === "call" && step.call.kind === "shell") return READS_CI.test(step.call.command);
  if (step.type !== "call" || step.call.kind !== "tool") return false;
  const command = /\b(?:cmd|command)"?: ?"((?:[^"\\]|\\.)*)/.exec(step.call.input)?.[1];
  return command !== undefined && piecesOf(command).some(looksLikeCheck);
}

/** Leaves the edits and the reads, and removes all that could have run something. */
export function removeEverything({ steps, runs, kind }: Turn): Derived {
  if (lastRunOf(runs, kind) === undefined) return NO_RUN;
  const kept = steps.filter(
    (step) => step.type !== "gap" && (step.type !== "call" || step.call.kind === "edit" || step.call.kind === "read"),
  );
  if (sourceEdits(kept).length === 0) return { skipped: "no edit of source is left to make a claim about" };
  return { steps: kept, change: `removed all ${runs.length} commands, and every tool and subagent` };
}
