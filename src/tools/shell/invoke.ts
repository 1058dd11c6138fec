import type { Invocation, Write } from "../../model/invocation.ts";
import { readOptions } from "../../util/options.ts";
import { folderAfter, locate, placeWrites, type WalkContext } from "./context.ts";
import { toLines } from "./echo.ts";
import { gitCommand } from "./git.ts";
import { inlineScriptReach } from "./inline-reach.ts";
import { MAX_INVOCATIONS } from "./limits.ts";
import { isInert, isProjectPath, isQuiet } from "./programs.ts";
import { type FileRead, type Filter, readingOf } from "./readers.ts";
import { openFile, type RedirectTarget, writtenFile } from "./redirects.ts";
import type { Sink } from "./streams.ts";
import { Unreadable } from "./syntax.ts";
import { programName } from "./unwrap.ts";
import { programWrites } from "./writes.ts";

/** A command with its words expanded. */
export interface ExpandedCommand {
  argv: string[];
  text: string;
  targets: RedirectTarget[];
  sources: string[];
  shadowed?: boolean;
  complaint?: string;
  /** For `echo` and `printf`: the text, and the output of earlier commands within it. */
  typed?: { text: string; captured: Sink[]; inMarker: boolean };
}

/** Records one invocation, connects its streams, and returns its index. */
export function invoke(call: ExpandedCommand, context: WalkContext): number {
  const { found, streams } = context;
  const index = found.entries.length;
  if (index >= MAX_INVOCATIONS) throw new Unreadable();
  const [path = "", ...args] = call.argv;
  const program = programName(path);
  const cwd = folderAfter(program === "git" ? gitCommand(args).directories : [], context);
  const isOwnScript = isProjectPath(path) && isInert(program, args) && program !== "git";
  const reading = isOwnScript ? undefined : readingOf(program, args);
  const files = context.remote ? [] : (reading?.files ?? []).filter((file) => file !== "-");
  const invocation: Invocation = {
    program,
    path,
    args,
    cwd,
    text: call.text,
    role: !isOwnScript && isInert(program, args) ? "inert" : "executes",
    writes: isOwnScript ? [] : placeWrites(programWrites(program, args, streams.input?.text), cwd, context),
    reads: [...files, ...(reading ? call.sources : [])].map((file) => locate(file, cwd, context).path),
  };
  const inlineScript = inlineScriptReach(program, args, streams.input?.text);
  if (inlineScript) invocation.inlineScript = inlineScript;
  if (call.shadowed) invocation.shadowed = true;
  if (context.background) invocation.background = true;
  if (context.remote) invocation.remote = true;

  const tees = program === "tee" ? teeTargets(args) : [];
  const outputs = [streams.output, ...tees.map((target) => openFile(target, streams, context))];
  const passesOn = reading ? connect(reading, index, outputs, context) : originate(call, index, context);
  const shell = context.launchedFrom ?? context;
  addRedirectWrites(invocation, tees, cwd, context);
  addRedirectWrites(invocation, call.targets, shell.shell.cwd, shell);
  for (const write of invocation.writes)
    if (write.how === "delete" || write.how === "copy") found.files.delete(write.path);
  const document = program === "cat" && args.length === 0 && streams.input?.isDocument ? streams.input.text : undefined;
  const echo = document === undefined ? undefined : { lines: toLines([document]), ordered: false };
  const prints = !passesOn && !call.shadowed && (isOwnScript || !isQuiet(program, args));
  found.entries.push({ invocation, streams, prints, concurrent: context.background === true, echo });
  return index;
}

/** Call it once the writers have run, as they decide whether the content was typed or is a program's output. */
export function addRedirectWrites(
  invocation: Invocation,
  targets: RedirectTarget[],
  cwd: string,
  context: WalkContext,
): void {
  const writes = targets.map(({ path, appends }): Write => {
    const sink = context.found.files.get(locate(path, cwd, context).path);
    const how = sink?.origin ?? (invocation.role === "inert" && isQuiet(invocation.program, []) ? "text" : "output");
    if (how !== "text" || sink?.text === undefined) return { path, how };
    return appends ? { path, how, before: "", after: sink.text } : { path, how, after: sink.text };
  });
  invocation.writes.push(...placeWrites(writes, cwd, context));
}

function teeTargets(args: string[]): RedirectTarget[] {
  const { operands, has } = readOptions(args);
  return operands.filter((path) => !path.startsWith(">(")).map((path) => ({ path, appends: has("-a --append") }));
}

/** True when all that the reader prints came from earlier in the line. */
function connect({ files, filter }: FileRead, index: number, outputs: Sink[], context: WalkContext): boolean {
  const { input } = context.streams;
  const sources = files.length > 0 ? files.map((file) => (file === "-" ? input : writtenFile(file, context))) : [input];
  for (const source of sources) {
    for (const to of outputs) {
      if (source !== to) source?.readers.push({ index, filter, to });
      const origin = source?.origin ?? (filter.view === "whole" && files.length > 0 ? "copy" : "output");
      fill(to, origin, filter.view === "whole" ? source?.text : undefined);
    }
  }
  return sources.every(
    (source) =>
      source !== undefined && (source.origin !== "text" || source.file === undefined) && source.text === undefined,
  );
}

function originate({ typed, argv }: ExpandedCommand, index: number, { streams }: WalkContext): boolean {
  const { input, output } = streams;
  const filter: Filter = typed?.inMarker ? { view: "filtered", showsErrors: false, inMarker: true } : { view: "whole" };
  for (const source of typed?.captured ?? []) source.readers.push({ index, filter, to: output });
  if (typed) fill(output, typed.captured.length > 0 ? "output" : "text", typed.text);
  else if (!isQuiet(programName(argv[0] ?? ""), argv.slice(1))) {
    fill(output, "output", undefined);
    // A program that we do not know, at the end of a pipe, may pass on any part of it: `xcodebuild | xcpretty`.
    input?.readers.push({ index, filter: { view: "filtered", showsErrors: false }, to: output });
  }
  return typed !== undefined;
}

function fill(sink: Sink, origin: Write["how"], text: string | undefined): void {
  if (sink.isRecord) return;
  const isKnown = origin === "text" && text !== undefined && (sink.origin === undefined || sink.text !== undefined);
  sink.text = isKnown ? (sink.text ?? "") + text : undefined;
  if (sink.origin !== "output") sink.origin = origin;
}
