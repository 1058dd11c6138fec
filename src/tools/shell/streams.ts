import type { Write } from "../../model/invocation.ts";
import type { Filter } from "./readers.ts";

/** Somewhere that output goes: the record, a pipe, a file, a variable, or nowhere. */
export interface Sink {
  isRecord?: boolean;
  /** A here-document or here-string. */
  isDocument?: boolean;
  file?: string;
  /** Invocations that read it and pass it on. */
  readers: { index: number; filter: Filter; to: Sink }[];
  /** Its content, when the line spells that out. */
  text?: string;
  /** The strongest origin of what went in, as a write. */
  origin?: Write["how"];
}

export interface Streams {
  input: Sink | undefined;
  output: Sink;
  errors: Sink;
}

/** One way by which an invocation's output reaches the record. */
export interface Route {
  /** The invocation that finally prints it, which places it among the markers. */
  printer: number;
  filters: Filter[];
}

const MAX_ROUTES = 16;
const MAX_VISITS = 200;

export function newSink(file?: string): Sink {
  return { file, readers: [] };
}

/** Follows what invocation `index` puts into `sink`. `file` is the first file on the way. */
export function follow(sink: Sink, index: number): { routes: Route[]; file: string | undefined } {
  const routes: Route[] = [];
  let file: string | undefined;
  const queue: (Route & { sink: Sink })[] = [{ sink, printer: index, filters: [] }];
  for (const { sink: reached, printer, filters } of queue) {
    file ??= reached.file;
    if (reached.isRecord && routes.length < MAX_ROUTES) routes.push({ printer, filters });
    for (const reader of reached.readers) {
      // A file is read by what comes later only; `tee` and `>(…)` forward to a sink as the same invocation.
      if (queue.length > MAX_VISITS || (reached.file !== undefined && reader.index <= printer)) continue;
      queue.push({ sink: reader.to, printer: Math.max(printer, reader.index), filters: [...filters, reader.filter] });
    }
  }
  return { routes, file };
}
