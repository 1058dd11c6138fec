import type { Statement } from "../../model/claim.ts";
import type { Invocation, Write } from "../../model/invocation.ts";
import type { Entry, Gap, SessionRecord } from "../../model/ledger.ts";
import type { Project } from "../../model/project.ts";
import type { Settings } from "../../model/settings.ts";
import { type Judgement, reasonOf } from "../../model/verdict.ts";
import { isForgeCommand, mayDoAnything, type RequestText } from "../../tools/request-text.ts";
import { gitCommand } from "../../tools/shell/index.ts";
import { statementOf } from "../claims/gate.ts";
import { judgeStatement } from "../claims/judge.ts";
import { quoted } from "../claims/wording.ts";

/** In a description these say what the branch does, or what the request itself is about to do. */
const DESCRIPTIVE_KINDS = ["fixed", "commit", "push", "deploy"];
const WRAPPED_BOX = /^ {0,8}[-*+] \[ \].*(?:\r?\n {2,12}[^\s*+-].*)+/gm;

/** The claims of a request's description, or `undefined` when it has none or cannot be read. */
export function statementIn({ text }: RequestText, settings: Settings): Statement | undefined {
  const statement = statementOf(asMeant(text ?? ""), undefined, settings);
  const claims = statement?.claims.filter(({ kind }) => !DESCRIPTIVE_KINDS.includes(kind)) ?? [];
  return statement && claims.length > 0 ? { ...statement, claims } : undefined;
}

/** Agents write `\n` where the shell leaves it as it is, and wrap an unticked box over several lines. */
function asMeant(text: string): string {
  const lines = text.trimEnd().includes("\n") ? text : text.replaceAll("\\n", "\n");
  return lines.replace(WRAPPED_BOX, (item) => item.replace(/\r?\n/g, " "));
}

/** Judges a description against the session as it stands before the call that gives it. */
export function judgeRequest(
  request: RequestText,
  statement: Statement,
  record: SessionRecord,
  project: Project,
  agent: string,
): Judgement[] {
  const entries = record.entries.filter((entry) => !isTheCall(entry, request)).map(doubtingMoves);
  const gaps = [...record.gaps, ...request.before.filter(mayChangeVerdict).slice(-1).map(yetToRun)];
  const judgements = judgeStatement(statement, { ...record, entries, gaps }, project, agent);
  const lastCommit = request.before.some(isCommit) ? -1 : entries.findLastIndex(hasCommitted);
  if (lastCommit < 0 || !judgements.some(isStale)) return judgements;
  // A request holds only what is committed, and the agent may have gone on to other work.
  const asCommitted = { ...record, entries: entries.slice(0, lastCommit + 1), gaps };
  const held = judgeStatement(statement, asCommitted, { ...project, live: undefined }, agent);
  return judgements.map((judgement) => {
    const isOfIt = ({ claim }: Judgement) =>
      claim.quote === judgement.claim.quote && claim.kind === judgement.claim.kind;
    const then = held.find(isOfIt);
    return isStale(judgement) && then && then.verdict !== "unsupported" ? notInRequest(judgement) : judgement;
  });
}

function isStale(judgement: Judgement): boolean {
  return reasonOf(judgement) === "stale";
}

function notInRequest({ claim, detail, timeline, premises }: Judgement): Judgement {
  const why = `${detail} That is not committed, so the request does not hold it.`;
  return { verdict: "unknown", cause: "unchanged", claim, detail: why, timeline, premises };
}

function hasCommitted(entry: Entry): boolean {
  return entry.type === "run" && entry.state === "ok" && entry.parts.some(({ invocation }) => isCommit(invocation));
}

function isCommit({ program, args }: Invocation): boolean {
  return program === "git" && gitCommand(args).name === "commit";
}

/** Carrying work to a branch of its own is the usual way to a request, and often leaves the code as it was. */
function doubtingMoves(entry: Entry): Entry {
  if (entry.type !== "run" || !entry.parts.some(({ invocation }) => invocation.writes.some(movesTree))) return entry;
  const parts = entry.parts.map(({ invocation, ...part }) => {
    const writes = invocation.writes.map((write) => (movesTree(write) ? { ...write, uncertain: true } : write));
    return { ...part, invocation: { ...invocation, writes } };
  });
  return { ...entry, parts };
}

function movesTree({ how }: Write): boolean {
  return how === "tree" || how === "stash" || how === "unstash";
}

/** A transcript may hold the call already, which would count as a command whose output is not known. */
function isTheCall(entry: Entry, { name }: RequestText): boolean {
  if (entry.state !== "pending") return false;
  if (entry.type === "tool") return entry.name === name;
  return entry.type === "run" && entry.parts.some(({ invocation }) => isForgeCommand(invocation));
}

/** It may be the check that the text speaks of, or put other code in the tree. */
function mayChangeVerdict(invocation: Invocation): boolean {
  return mayDoAnything(invocation) || invocation.writes.some(movesTree);
}

function yetToRun({ text }: Invocation): Gap {
  return { at: Number.MAX_SAFE_INTEGER, why: `${quoted(text)} comes first on the line, and has yet to run` };
}
