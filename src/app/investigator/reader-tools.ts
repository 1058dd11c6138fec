import * as v from "valibot";
import { UsageError } from "../../util/errors.ts";
import { matchesAny } from "../../util/globs.ts";
import { clip } from "../../util/text.ts";
import { listConfined, readConfined } from "./confined-files.ts";

export interface ReaderTool {
  name: string;
  description: string;
  input: v.GenericSchema;
  call(root: string, input: unknown): string;
}

const MAX_LINE = 500;
const MAX_REPLY = 30_000;
const SEARCH_MS = 15_000;
const CUT_SHORT = "[There is more. Narrow the request.]";

const text = (max: number, description: string) => v.pipe(v.string(), v.maxLength(max), v.description(description));
const PATH = text(1000, "Relative to the project's root.");
const GLOB = v.optional(text(200, "Only files that match, such as *.py or src/**/*.{ts,tsx}."));

export const READER_TOOLS: ReaderTool[] = [
  tool(
    "read_file",
    "Read a text file of the project, with line numbers.",
    v.object({ path: PATH, start_line: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1))) }),
    function* (root, { path, start_line = 1 }) {
      const { text, whole } = readConfined(root, path);
      if (!whole) yield "[The file is large. This is its end, and lines are counted from here.]";
      for (const [index, line] of text.split("\n").entries())
        if (index + 1 >= start_line) yield `${index + 1}: ${line}`;
    },
  ),
  tool(
    "list_files",
    "List the project's files, or those below a folder.",
    v.object({ path: v.optional(PATH), glob: GLOB }),
    function* (root, { path = ".", glob }) {
      const { files, whole } = listConfined(root, path);
      for (const file of files) if (!glob || matchesAny([glob], file)) yield file;
      if (!whole) yield CUT_SHORT;
    },
  ),
  tool(
    "search",
    "Find the lines of the project's files that hold a piece of text, in any case.",
    v.object({
      text: v.pipe(text(200, "Plain text, not a pattern."), v.nonEmpty()),
      path: v.optional(PATH),
      glob: GLOB,
    }),
    function* (root, { text, path = ".", glob }) {
      const deadline = Date.now() + SEARCH_MS;
      const { files, whole } = listConfined(root, path);
      for (const file of files) {
        if (Date.now() > deadline) break;
        if (!glob || matchesAny([glob], file)) yield* matchingLines(root, file, text.toLowerCase());
      }
      if (!whole || Date.now() > deadline) yield CUT_SHORT;
    },
  ),
];

function tool<Input>(
  name: string,
  description: string,
  input: v.GenericSchema<unknown, Input>,
  lines: (root: string, input: Input) => Iterable<string>,
): ReaderTool {
  const call = (root: string, given: unknown) => {
    const parsed = v.safeParse(input, given);
    if (!parsed.success) throw new UsageError(clip(v.summarize(parsed.issues), MAX_LINE));
    let reply = "";
    for (const line of lines(root, parsed.output)) {
      if (reply.length > MAX_REPLY) return reply + CUT_SHORT;
      reply += `${clip(line, MAX_LINE)}\n`;
    }
    return reply || "Nothing found.";
  };
  return { name, description, input, call };
}

function matchingLines(root: string, file: string, wanted: string): string[] {
  try {
    const lines = readConfined(root, file).text.split("\n");
    return lines.flatMap((line, index) => (line.toLowerCase().includes(wanted) ? `${file}:${index + 1}: ${line}` : []));
  } catch {
    // What may not be read is not searched.
    return [];
  }
}
