import { type CollectionTag, type Document, isNode, isSeq, LineCounter, parseAllDocuments, visit } from "yaml";
import type { ProjectFiles } from "../model/workspace.ts";
import { messageOf } from "../util/errors.ts";
import { isObject, type JsonObject } from "../util/json.ts";
import { isInside, relativeTo, resolvePath } from "../util/paths.ts";
import type { Problem, Source } from "./job.ts";

export type Keys = (string | number)[];

/** Every scalar in it is a string, so that version 3.10 stays as written. */
export interface CiFile {
  content: JsonObject;
  /** Where the value below these keys is written, or else its nearest parent. */
  sourceOf(keys: Keys): Source;
}

/** A list tagged with this has it as its first item. */
export const REFERENCE = "!reference";

const MAX_CHARACTERS = 512_000;
const MAX_STEPS = 20_000;
const MAX_ALIASES = 2_000;
const referenceTag: CollectionTag = {
  tag: REFERENCE,
  collection: "seq",
  resolve(list) {
    if (isSeq(list)) (list.items as unknown[]).unshift(REFERENCE);
    return list;
  },
};

/** Opens a project's CI files, each once, and gathers what is wrong with them. */
export class CiReader {
  readonly problems: Problem[] = [];
  readonly root: string;
  readonly files: ProjectFiles;
  private stepsLeft = MAX_STEPS;
  private readonly opened = new Map<string, CiFile | undefined>();

  constructor(root: string, files: ProjectFiles) {
    this.root = root;
    this.files = files;
  }

  has(name: string): boolean {
    const path = resolvePath(this.root, name);
    return isInside(this.root, path) && this.files.exists(path);
  }

  /** `from` is the place that names the file, and is blamed when there is none. */
  open(name: string, from: Source = { file: name, line: 1 }): CiFile | undefined {
    if (!this.has(name)) return this.report(from, `${name} is not in this project`);
    const file = relativeTo(this.root, resolvePath(this.root, name));
    if (!this.opened.has(file)) this.opened.set(file, this.parse(file));
    return this.opened.get(file);
  }

  /** Files that call each other multiply, so jobs and steps are counted over all of them. */
  admits(source: Source): boolean {
    if (this.stepsLeft-- === 0) this.report(source, `only the first ${MAX_STEPS} jobs and steps are read`);
    return this.stepsLeft >= 0;
  }

  report({ file, line }: Source, message: string): undefined {
    const isKnown = this.problems.some((one) => one.file === file && one.line === line && one.message === message);
    if (!isKnown) this.problems.push({ file, line, message });
  }

  private parse(file: string): CiFile | undefined {
    const text = this.files.read(resolvePath(this.root, file));
    if (text === undefined || text.length > MAX_CHARACTERS)
      return this.report({ file, line: 1 }, `it is not a readable file of at most ${MAX_CHARACTERS} characters`);
    if (text.includes("\0")) return this.report({ file, line: 1 }, "it is not UTF-8 text");
    const lineCounter = new LineCounter();
    const at = (offset = 0): Source => ({ file, line: lineCounter.linePos(offset).line });
    const options = { schema: "failsafe", merge: true, uniqueKeys: false, prettyErrors: false };
    // A GitLab file may begin with a document that declares its inputs.
    const documents = parseAllDocuments(text, {
      ...options,
      customTags: [referenceTag],
      lineCounter,
      logLevel: "silent",
    });
    const [error] = documents.flatMap(({ errors }) => errors);
    if (error) return this.report(at(error.pos[0]), error.message);
    const document = documents.findLast(({ contents }) => contents?.range[0] !== contents?.range[1]);
    if (document === undefined) return undefined;
    try {
      const content: unknown = document.toJS({ maxAliasCount: MAX_ALIASES });
      if (!isObject(content)) return this.report(at(), "it should hold keys and values");
      // An alias inside its own anchor makes a value without end, which this throws on.
      JSON.stringify(content);
      return { content, sourceOf: (keys) => at(offsetOf(document, keys)) };
    } catch (cause) {
      return this.report(at(offsetOfLooseAlias(document)), messageOf(cause).split("\n", 1)[0] ?? "");
    }
  }
}

function offsetOf(document: Document, keys: Keys): number | undefined {
  const node = document.getIn(keys, true);
  if (isNode(node)) return node.range?.[0];
  return keys.length === 0 ? 0 : offsetOf(document, keys.slice(0, -1));
}

function offsetOfLooseAlias(document: Document): number | undefined {
  const anchors = new Set<string | undefined>();
  let offset: number | undefined;
  visit(document, {
    Value: (_, node) => void anchors.add(node.anchor),
    Alias(_, alias) {
      if (!anchors.has(alias.source)) offset ??= alias.range?.[0];
    },
  });
  return offset;
}
