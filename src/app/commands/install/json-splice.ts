import { createScanner, type JSONPath, type Node, parseTree } from "jsonc-parser";

/** An absent `value` removes. A path that ends in a new key, or in an array's length, appends. */
export interface JsonEdit {
  path: JSONPath;
  value?: unknown;
}

interface Layout {
  newline: string;
  /** One level of indentation. */
  indent: string;
}

/**
 * Applies one edit to valid JSON, with or without comments, and leaves every other byte alone.
 * jsonc-parser's own `modify` reflows neighbours, and on removal damages them.
 */
export function spliceJson(text: string, { path, value }: JsonEdit): string {
  const parent = path.slice(0, -1).reduce(childValue, parseTree(text));
  const key = path.at(-1);
  if (!parent || key === undefined) throw new Error(`nothing to edit at ${path.join(".")}`);
  const layout = { newline: text.includes("\r\n") ? "\r\n" : "\n", indent: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  " };
  const existing = childValue(parent, key);
  if (value === undefined) return existing ? remove(text, parent, existing) : text;
  if (!existing) return append(text, parent, key, value, layout);
  const margin = spansLines(text, parent) ? marginAt(text, existing.offset) : undefined;
  return text.slice(0, existing.offset) + render(value, margin, layout) + text.slice(endOf(existing));
}

/** Of two equal keys the last counts, as it does for the harness. */
function childValue(parent: Node | undefined, key: string | number): Node | undefined {
  if (typeof key === "number") return parent?.children?.[key];
  return parent?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
}

function append(text: string, parent: Node, key: string | number, value: unknown, layout: Layout): string {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const ownMargin = marginAt(text, parent.offset);
  const onOwnLine = spansLines(text, last ? parent : (parent.parent?.parent ?? parent)) || !(last || parent.parent);
  const lastMargin = last && marginAt(text, last.offset);
  const margin = onOwnLine ? (lastMargin !== ownMargin && lastMargin) || ownMargin + layout.indent : undefined;

  const label = typeof key === "string" ? `${JSON.stringify(key)}:${onOwnLine ? " " : ""}` : "";
  const item = (onOwnLine ? layout.newline + margin : "") + label + render(value, margin, layout);
  if (last)
    return `${text.slice(0, endOf(last))},${text.slice(endOf(last), contentEnd)}${item}${text.slice(contentEnd)}`;
  const closing = onOwnLine && !spansLines(text, parent) ? layout.newline + ownMargin : "";
  return text.slice(0, contentEnd) + item + closing + text.slice(contentEnd);
}

function remove(text: string, parent: Node, value: Node): string {
  const item = parent.type === "object" ? (value.parent ?? value) : value;
  const siblings = parent.children ?? [];
  const index = siblings.indexOf(item);
  const previous = siblings[index - 1];
  let before = text.slice(0, item.offset);
  let after = text.slice(endOf(item));

  if (index < siblings.length - 1) after = withoutComma(after, 0);
  else if (previous) before = withoutComma(before, endOf(previous));

  const inside = before.slice(parent.offset + 1) + after.slice(0, after.length - (text.length - endOf(parent)) - 1);
  if (inside.trim() === "") return before.trimEnd() + after.trimStart();
  // The line break before the item may be what ends a comment, so it goes only if another follows.
  const keepsBreak = before.slice(before.trimEnd().length).includes("\n") && !/^[ \t]*\r?\n/.test(after);
  return (keepsBreak ? before : before.trimEnd()) + after;
}

/** Drops the first token at or after `from`, which is a comma; comments may precede it. */
function withoutComma(text: string, from: number): string {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return text.slice(0, scanner.getTokenOffset()) + text.slice(scanner.getPosition());
}

/** With no margin, on one line. */
function render(value: unknown, margin: string | undefined, { newline, indent }: Layout): string {
  if (margin === undefined) return JSON.stringify(value);
  return JSON.stringify(value, null, indent).replaceAll("\n", newline + margin);
}

function marginAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

function spansLines(text: string, node: Node): boolean {
  return text.slice(node.offset, endOf(node)).includes("\n");
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
