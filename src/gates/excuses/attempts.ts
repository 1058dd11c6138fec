import type { ExcuseTag } from "../../claims/excuse-tags.ts";
import type { Entry, ReadEntry, RunEntry, SessionRecord, ToolEntry } from "../../model/ledger.ts";
import { relativeTo } from "../../util/paths.ts";
import { quoted } from "./quoting.ts";

type TriedEntry = RunEntry | ToolEntry | ReadEntry;

const MAX_SEARCHED = 400;
const MAX_RELATED = 8;
const MAX_OTHERS = 4;
const MAX_TAIL = 240;

const FILLER =
  "the and for not can cannot could with without from that this have has are was were but its there here any does don " +
  "isn unable verify into because need needs";

/** A blocker seldom names the program that would test it: "cannot log in to the host" is about ssh. */
const TOPICS = [
  "ssh scp host login server remote machine vpn",
  "psql mysql sqlite3 redis mongosh postgres database sql migration",
  "curl wget ping fetch webfetch network internet offline endpoint api url",
  "docker podman compose container daemon",
  "kubectl helm cluster pod kubernetes k8s",
  "aws gcloud terraform cloud credential staging production",
  "playwright cypress chrome chromium puppeteer browser screenshot display",
  "xcodebuild simctl adb simulator emulator device",
  "test pytest jest vitest rspec suite",
];

const ENDINGS: Record<Entry["state"], string> = {
  ok: "succeeded",
  failed: "failed",
  interrupted: "was interrupted",
  timeout: "timed out",
  denied: "was denied, and never ran",
  background: "went to the background, and its end was not seen",
  unknown: "ended, with no status on record",
  pending: "has no result on record",
  unanswered: "has no result on record",
};

/** What the agent tried that may bear on its excuse, and how each try ended, in at most `room` characters. */
export function describeAttempts(
  tag: ExcuseTag,
  record: SessionRecord | undefined,
  root: string,
  room: number,
): string {
  if (!record) return "The session's record could not be read, so what the agent attempted is not known.";
  const attempts = record.entries.filter(isAttempt).slice(-MAX_SEARCHED);
  const related = mostRelated(attempts, tag, root);
  const others = attempts.filter((attempt) => attempt.type !== "read" && !related.includes(attempt)).slice(-MAX_OTHERS);
  const incomplete = record.gaps.length > 0 || attempts.length === MAX_SEARCHED;

  const render = (shown: TriedEntry[]) => {
    const lines = (group: TriedEntry[]) =>
      attempts.flatMap((attempt, index) =>
        group.includes(attempt) && shown.includes(attempt) ? `${index + 1}. ${describe(attempt, root)}` : [],
      );
    return [
      `The session's record, numbered in order of time, of ${attempts.length} commands, reads and tool calls.`,
      incomplete ? "The record is incomplete: the agent may have tried more." : [],
      related.length > 0 ? "These may bear on the excuse:" : "None of them shares a word or a topic with the excuse.",
      lines(related),
      lines(others).length > 0 ? ["The latest of the others:", ...lines(others)] : [],
    ]
      .flat()
      .join("\n");
  };
  const shown = [...related, ...others.toReversed()];
  while (shown.length > 0 && render(shown).length > room) shown.pop();
  return render(shown);
}

function isAttempt(entry: Entry): entry is TriedEntry {
  return entry.type === "tool" || entry.type === "read" || (entry.type === "run" && entry.by !== "onus");
}

/** Best first, and of equals the latest. */
function mostRelated(attempts: TriedEntry[], { blocker, claim }: ExcuseTag, root: string): TriedEntry[] {
  const ofBlocker = [...wordsOf(blocker)];
  const ofTopics = TOPICS.map(wordsOf).flatMap((topic) =>
    ofBlocker.some((word) => topic.has(word)) ? [...topic] : [],
  );
  const ofClaim = [...wordsOf(claim)];
  const scored = attempts.map((attempt) => {
    const words = wordsOf(`${subjectOf(attempt, root)} ${attempt.state === "ok" ? "" : outputOf(attempt)}`);
    const shared = (wanted: string[]) => wanted.filter((word) => words.has(word)).length;
    const score = 2 * (shared(ofBlocker) + shared(ofTopics)) + shared(ofClaim);
    return { attempt, score: attempt.type === "read" ? score / 4 : score };
  });
  return scored
    .filter(({ score }) => score > 0)
    .reverse()
    .sort((first, second) => second.score - first.score)
    .slice(0, MAX_RELATED)
    .map(({ attempt }) => attempt);
}

function wordsOf(text: string): Set<string> {
  const words = text
    .slice(0, 1200)
    .toLowerCase()
    .split(/[^a-z\d\u00c0-\u1fff\u3040-\ud7ff]+/);
  const filler = FILLER.split(" ");
  const telling = words.filter((word) => word.length > 2 && !filler.includes(word));
  return new Set(telling.map((word) => (word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word)));
}

function describe(attempt: TriedEntry, root: string): string {
  const kind = { run: "Command", tool: "Tool", read: "Read of" }[attempt.type];
  const status = attempt.type === "run" && attempt.exitCode ? ` (exit ${attempt.exitCode})` : "";
  const output = outputOf(attempt);
  const ending = output === "" ? "" : `; its output ends ${quoted(output, MAX_TAIL)}`;
  return `${kind} ${quoted(subjectOf(attempt, root), 200)} ${ENDINGS[attempt.state]}${status}${ending}`;
}

function subjectOf(attempt: TriedEntry, root: string): string {
  if (attempt.type === "run") return attempt.command;
  return attempt.type === "tool" ? `${attempt.name} ${attempt.input}` : relativeTo(root, attempt.path);
}

/** Not of a line that prints files: it may show one that the investigator must not see. */
function outputOf(attempt: TriedEntry): string {
  if (attempt.type === "read") return "";
  if (attempt.type === "tool") return (attempt.facts?.tail ?? "").slice(-MAX_TAIL).trim();
  if (attempt.parts.some(({ invocation }) => invocation.role === "inert" && invocation.reads.length > 0)) return "";
  return [...new Set(attempt.parts.map(({ tail }) => tail))].join("\n").slice(-MAX_TAIL).trim();
}
