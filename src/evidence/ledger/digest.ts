import type { Invocation } from "../../model/invocation.ts";
import type { Entry, OutputFacts, RunEntry, RunPart } from "../../model/ledger.ts";
import type { Call, FileEdit, Result } from "../../model/step.ts";
import { plainText } from "../../tools/runners/index.ts";
import { gitTraits, observe, parseShell } from "../../tools/shell/index.ts";
import { contentHash } from "../../util/hash.ts";
import { MASK, maskSecrets } from "../../util/secrets.ts";
import { clip } from "../../util/text.ts";
import { editEffect } from "./edit-effect.ts";
import { mayBeLog, mayBeReport } from "./file-roles.ts";
import { hashesIn, MAX_SUMMARIES, outputFacts, summariesIn } from "./output-facts.ts";
import { printsSecrets } from "./prints-secrets.ts";
import { MAX_COMMAND, storableEdit } from "./storable.ts";

/** Gives the end of a file in which a harness kept a command's output, if it is still there. */
export type OutputFileReader = (path: string) => string | undefined;

export interface RawCall extends Pick<Entry, "id" | "agent" | "start" | "end" | "line" | "state" | "task"> {
  call: Call;
  result?: Result;
  wasBackground?: boolean;
  outputFile?: string;
  tree?: RunEntry["tree"];
}

const MAX_PARTS = 60;
const MAX_ARGUMENTS = 40;
const MAX_TEXT = 300;
const MAX_WRITES = 200;
const MAX_HASHES = 40;
const NO_FACTS: OutputFacts = { summaries: [], echoed: [], tail: "" };

/** Reduces a call and its result to the facts that judging needs. */
export function digest(raw: RawCall, readOutputFile: OutputFileReader): Entry {
  const { id, agent, start, end, line, state, task } = raw;
  return Object.assign({ id, agent, start, end, line, state, task }, particulars(raw, readOutputFile));
}

function particulars(raw: RawCall, readOutputFile: OutputFileReader) {
  const { task, call, result } = raw;
  const facts = () => (result?.output === undefined ? undefined : outputFacts(plainText(result.output)));
  switch (call.kind) {
    case "shell":
      return digestRun(raw, call, readOutputFile);
    case "edit":
      return { type: "edit" as const, edits: fullestEdits(call.edits, result?.edits).map(storableEdit) };
    case "read":
      return {
        type: "read" as const,
        path: call.path,
        content:
          result?.output !== undefined && mayBeReport(call.path) ? contentHash(withoutLineNumbers(result)) : undefined,
        facts: mayBeLog(call.path) ? withoutText(withoutLineNumbers(result)) : undefined,
      };
    case "subagent":
      return { type: "subagent" as const, agentType: call.agentType, task: task ?? call.agent };
    case "tool":
      return { type: "tool" as const, name: call.name, input: maskSecrets(call.input), facts: facts() };
  }
}

/** A result may give a path as the model wrote it, so the call's absolute one stands. */
function fullestEdits(called: FileEdit[], shown: FileEdit[] | undefined): FileEdit[] {
  const [first] = called;
  if (shown?.length === 1 && first && called.every(({ path }) => path === first.path)) {
    return shown.map((edit) => ({ ...edit, path: first.path }));
  }
  return shown ?? called;
}

function withoutLineNumbers(result: Result | undefined): string {
  return plainText(result?.output ?? "").replace(/^ {0,8}\d{1,8}[\t→]/gm, "");
}

/** A file's content is never kept, only what a runner concluded in it. */
function withoutText(content: string): OutputFacts {
  return { ...NO_FACTS, summaries: summariesIn(content) };
}

function digestRun(raw: RawCall, call: Extract<Call, { kind: "shell" }>, readOutputFile: OutputFileReader) {
  const { result, state, outputFile } = raw;
  const isIncomplete = result?.output === undefined || result.lost === "end";
  const saved =
    outputFile !== undefined && isIncomplete && state !== "background" ? readOutputFile(outputFile) : undefined;
  const output = plainText(saved ?? result?.output ?? "");
  const exit = state === "ok" ? 0 : state === "failed" ? result?.exitCode || "failed" : undefined;
  const shellLine = parseShell(call.command, call.cwd, call.dialect);
  const observations = shellLine.invocations.some(isKept) ? observe(shellLine, { exit, output }) : [];
  const lastSuspect = observations.findLastIndex(({ status }) => status === "suspect");
  const showsSecrets = shellLine.invocations.some(printsSecrets);
  const factsByText = new Map<string, OutputFacts>();
  const parts = shellLine.invocations.flatMap((invocation, index): RunPart[] => {
    const observation = observations[index];
    const executes = invocation.role === "executes";
    if (!observation || !isKept(invocation)) return [];
    const { output: own, status, view, showsErrors, shared } = observation;
    const facts = executes
      ? (factsByText.get(own) ?? outputFacts(own))
      : invocation.reads.some(mayBeLog)
        ? withoutText(own)
        : NO_FACTS;
    if (executes) factsByText.set(own, facts);
    const effects = invocation.writes.map(({ path, before, after }) => editEffect(path, before, after) ?? null);
    return [
      {
        status,
        view,
        showsErrors,
        shared,
        echoed: facts.echoed,
        tone: facts.tone,
        topics: facts.topics,
        ending: facts.ending,
        tail: showsSecrets && facts.tail !== "" && (shared || printsSecrets(invocation)) ? MASK : facts.tail,
        // A conclusion that the command line spells out itself was printed, not reached.
        summaries: facts.summaries.filter(({ line }) => !call.command.includes(line)),
        invocation: storableInvocation(invocation),
        unrecorded: (isIncomplete && saved === undefined) || undefined,
        clipped: result?.lost !== undefined || facts.summaries.length === MAX_SUMMARIES || undefined,
        lastSuspect: index === lastSuspect || undefined,
        effects: effects.some(Boolean) ? effects : undefined,
      },
    ];
  });
  return {
    type: "run" as const,
    command: clip(maskSecrets(call.command.slice(0, 4 * MAX_TEXT)), MAX_TEXT),
    cwd: call.cwd,
    by: call.by,
    background: raw.wasBackground,
    exitCode: result?.exitCode,
    parts: parts.slice(-MAX_PARTS),
    opaque: opacityOf(call.command, shellLine.parsed, parts),
    outputFile,
    changedFiles: result?.changedFiles?.slice(0, 200),
    ...gitTraits(shellLine.invocations),
    hashes: /\b(?:git|gh|jj|glab)\b/.test(call.command) ? storableHashes(output) : undefined,
  };
}

function isKept({ role, writes, reads }: Invocation): boolean {
  return role === "executes" || writes.length + reads.length > 0;
}

function storableInvocation(invocation: Invocation): Invocation {
  const text = maskSecrets(invocation.text.slice(0, MAX_COMMAND));
  // A secret may be known only by the flag before it, so an argument that the masked text lost is dropped too.
  const wasMasked = (argument: string) =>
    text !== invocation.text && invocation.text.includes(argument) && !text.includes(argument);
  return {
    ...invocation,
    text: clip(text, MAX_TEXT),
    args: invocation.args
      .slice(0, MAX_ARGUMENTS)
      .map((argument) => (wasMasked(argument) ? MASK : maskSecrets(argument.slice(0, MAX_TEXT)))),
    writes: invocation.writes.slice(0, MAX_WRITES).map(({ path, how, uncertain }) => ({ path, how, uncertain })),
    reads: invocation.reads.slice(0, MAX_ARGUMENTS),
  };
}

function storableHashes(output: string): RunEntry["hashes"] {
  const hashes = hashesIn(output);
  return hashes.length > MAX_HASHES ? "many" : hashes;
}

function opacityOf(command: string, isParsed: boolean, parts: RunPart[]): RunEntry["opaque"] {
  if (parts.length > MAX_PARTS || parts.some(isCapped)) return "unparsed";
  if (isParsed) return undefined;
  return command.length >= MAX_COMMAND ? "unparsed" : "unknown-syntax";
}

function isCapped({ invocation }: RunPart): boolean {
  return invocation.writes.length === MAX_WRITES;
}
