import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { UsageError } from "../../util/errors.ts";
import { isObject, type JsonObject } from "../../util/json.ts";
import { clip, oneLine, printable } from "../../util/text.ts";
import type { SourceFile } from "./sources.ts";

const MAX_DEPTH = 32;

export type KeyPath = (string | number)[];

/** A JSON object, with comments and trailing commas allowed, that remembers where its keys stand. */
export interface Document {
  value: JsonObject;
  /** An error at that key's line, or at the nearest enclosing key that exists. */
  errorAt(path: KeyPath, problem: string): UsageError;
}

export function parseDocument(file: SourceFile): Document {
  if ("fault" in file) throw new UsageError(`${file.path}: ${file.fault}`);
  const { text } = file;
  const fail = (offset: number, problem: string) =>
    new UsageError(printable(`${file.path}:${text.slice(0, offset).split(/\r\n?|\n/).length}: ${oneLine(problem)}`));
  const errors: ParseError[] = [];
  let tree: Node | undefined;
  try {
    tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    // Only a stack overflow gets here.
    throw fail(0, `it is nested more than ${MAX_DEPTH} levels deep`);
  }
  if (errors[0]) throw fail(errors[0].offset, describeSyntax(errors[0], text));
  if (tree) checkShape(tree, 0, fail);
  const value: unknown = tree ? getNodeValue(tree) : {};
  if (!isObject(value)) throw fail(tree?.offset ?? 0, "the settings must be an object in { }");
  return { value, errorAt: (path, problem) => fail(offsetOf(tree, path), problem) };
}

export function keyName(path: KeyPath): string {
  const spelled = path.map((part, index) => (typeof part === "number" ? `[${part}]` : `${index ? "." : ""}${part}`));
  return `"${clip(spelled.join(""), 80)}"`;
}

function checkShape(node: Node, depth: number, fail: (offset: number, problem: string) => UsageError): void {
  if (depth > MAX_DEPTH) throw fail(node.offset, `it is nested more than ${MAX_DEPTH} levels deep`);
  const names = new Set<string>();
  for (const child of node.children ?? []) {
    if (child.type === "property") {
      const name = String(child.children?.[0]?.value);
      if (names.has(name)) throw fail(child.offset, `${keyName([name])} is set twice; keep one`);
      names.add(name);
    }
    checkShape(child, depth + Number(node.type !== "property"), fail);
  }
}

function describeSyntax({ error, offset }: ParseError, text: string): string {
  const problem = printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const found = text.slice(offset, offset + 40).split(/[\r\n]/)[0];
  if (!found) return `not valid JSON: ${problem} at the end of the file`;
  const hint = problem === "invalid symbol" ? "; keys and text need straight double quotes" : "";
  return `not valid JSON: ${problem} at \`${clip(found, 30)}\`${hint}`;
}

function offsetOf(tree: Node | undefined, path: KeyPath): number {
  if (!tree || path.length === 0) return tree?.offset ?? 0;
  const node = findNodeAtLocation(tree, path);
  if (!node) return offsetOf(tree, path.slice(0, -1));
  return node.parent?.type === "property" ? node.parent.offset : node.offset;
}
