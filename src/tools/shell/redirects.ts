import { locate, streamsOf, type WalkContext } from "./context.ts";
import { expandWhole } from "./expand.ts";
import type { Flow } from "./flow.ts";
import { newSink, type Sink, type Streams } from "./streams.ts";
import type { Redirect } from "./tree.ts";

export interface Redirection {
  streams: Streams;
  /** Files opened for writing and for reading, as written. */
  targets: RedirectTarget[];
  sources: string[];
}

export interface RedirectTarget {
  path: string;
  appends: boolean;
}

export function redirect(redirects: Redirect[], context: WalkContext, before: Flow[]): Redirection {
  const streams = { ...streamsOf(context) };
  const targets: RedirectTarget[] = [];
  const sources: string[] = [];
  for (const { operator, descriptor, target } of redirects) {
    const { text, captured, feeds } = expandWhole(target, context, before);
    if (operator === "<<") streams.input = captured[0] ?? { readers: [], text, origin: "text", isDocument: true };
    else if (operator === "<") {
      streams.input = captured[0] ?? writtenFile(text, context);
      if (captured.length === 0) sources.push(text);
    } else if (!operator.startsWith("<")) {
      const duplicates = operator === ">&" && /^(?:\d+|-)$/.test(text);
      const file = { path: text, appends: operator.endsWith(">>") };
      const sink = feeds ?? (duplicates ? deviceSink(`/dev/fd/${text}`, streams) : openFile(file, streams, context));
      if (!feeds && !duplicates) targets.push(file);
      const both = operator.startsWith("&") || (operator === ">&" && !duplicates);
      if (both || (descriptor ?? 1) === 1) streams.output = sink;
      if (both || descriptor === 2) streams.errors = sink;
    }
  }
  return { streams, targets, sources };
}

export function openFile({ path: written, appends }: RedirectTarget, streams: Streams, context: WalkContext): Sink {
  const { path } = locate(written, context.shell.cwd, context);
  if (path.startsWith("/dev/")) return deviceSink(path, streams);
  const sink = (appends ? context.found.files.get(path) : undefined) ?? newSink(path);
  context.found.files.set(path, sink);
  return sink;
}

/** A file that an earlier part of the line wrote. */
export function writtenFile(written: string, context: WalkContext): Sink | undefined {
  return context.found.files.get(locate(written, context.shell.cwd, context).path);
}

function deviceSink(path: string, { output, errors }: Streams): Sink {
  if (path === "/dev/stdout" || path === "/dev/fd/1") return output;
  return path === "/dev/stderr" || path === "/dev/fd/2" ? errors : newSink();
}
