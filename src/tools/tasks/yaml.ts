import { asObject, type JsonObject } from "../../util/json.ts";

const MAX_DEPTH = 20;

/**
 * The YAML that task files use: block and one-line collections, and quoted, plain and block scalars, all read as
 * strings. A whole parser would take longer to load than the hook has.
 */
export function yamlOf(text: string | undefined): JsonObject {
  return asObject(readBlock((text ?? "").split(/\r?\n/), 0));
}

function readBlock(lines: string[], depth: number): unknown {
  const first = lines.find(hasContent);
  if (first === undefined || depth > MAX_DEPTH) return undefined;
  const indent = indentOf(first);
  const isList = isItem(first.trim());
  if (!isList && !splitKey(first.trim()))
    return readInline(
      lines
        .filter(hasContent)
        .map((line) => line.trim())
        .join(" "),
      depth,
    );
  const entries: { head: string; body: string[] }[] = [];
  for (const line of lines) {
    // A list may stand at the same indentation as its key.
    const starts = hasContent(line) && indentOf(line) <= indent && (isList || !isItem(line.trim()));
    if (starts) entries.push({ head: line.trim(), body: [] });
    else entries.at(-1)?.body.push(line);
  }
  if (isList) {
    return entries.map(({ head, body }) => {
      const value = head.slice(1).trim();
      return isBlockScalar(value)
        ? readValue(value, body, depth)
        : readBlock([value.padStart(indent + head.length), ...body], depth + 1);
    });
  }
  const pairs = entries.flatMap(({ head, body }) => {
    const pair = splitKey(head);
    return pair ? [[pair.key, readValue(pair.value, body, depth)]] : [];
  });
  return Object.fromEntries(pairs);
}

function readValue(value: string, body: string[], depth: number): unknown {
  if (isBlockScalar(value)) {
    const indent = indentOf(body.find((line) => line.trim() !== "") ?? "");
    const lines = body.filter((line) => indentOf(line) >= indent).map((line) => line.slice(indent));
    return lines.join(value.startsWith("|") ? "\n" : " ").trim();
  }
  if (value === "" || value.startsWith("#") || /^&\S+$/.test(value)) return readBlock(body, depth + 1);
  return readInline([value, ...body.filter(hasContent).map((line) => line.trim())].join(" "), depth);
}

/** Aliases read as absent. */
function readInline(text: string, depth: number): unknown {
  if (depth > MAX_DEPTH || text.startsWith("*")) return undefined;
  if (text.startsWith("[")) return splitFlow(text).map((item) => readInline(item, depth + 1));
  if (text.startsWith("{")) {
    const pairs = splitFlow(text).flatMap((item) => splitKey(item) ?? []);
    return Object.fromEntries(pairs.map(({ key, value }) => [key, readInline(value, depth + 1)]));
  }
  if (text.startsWith("'")) return text.slice(1, closingQuote(text, 0)).replaceAll("''", "'");
  if (text.startsWith('"')) {
    return text.slice(1, closingQuote(text, 0)).replace(/\\(.)/g, (_, escaped) => (escaped === "n" ? "\n" : escaped));
  }
  return text.split(" #", 1)[0]?.trim();
}

function splitFlow(text: string): string[] {
  const items: string[] = [];
  let start = 1;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '"' || character === "'") at = closingQuote(text, at);
    else if ("[{".includes(character)) depth++;
    else if ("]}".includes(character)) depth--;
    if (depth === 0 || (depth === 1 && character === ",")) {
      items.push(text.slice(start, at).trim());
      start = at + 1;
    }
    if (depth === 0) break;
  }
  return items.filter(Boolean);
}

function splitKey(line: string): { key: string; value: string } | undefined {
  if (line.startsWith("[") || line.startsWith("{")) return undefined;
  const quoted = line.startsWith('"') || line.startsWith("'");
  const colon = `${line} `.indexOf(": ", quoted ? closingQuote(line, 0) : 0);
  if (colon < 0 || (!quoted && line.slice(0, colon).includes(" #"))) return undefined;
  return {
    key: quoted ? line.slice(1, closingQuote(line, 0)) : line.slice(0, colon),
    value: line.slice(colon + 1).trim(),
  };
}

function closingQuote(text: string, opening: number): number {
  const quote = text.charAt(opening);
  for (let at = opening + 1; at < text.length; at++) {
    if (quote === '"' ? text[at] === "\\" : text.startsWith("''", at)) at++;
    else if (text[at] === quote) return at;
  }
  return text.length;
}

function isBlockScalar(value: string): boolean {
  return value.startsWith("|") || value.startsWith(">");
}

function isItem(content: string): boolean {
  return content === "-" || content.startsWith("- ");
}

function hasContent(line: string): boolean {
  const content = line.trim();
  return content !== "" && !content.startsWith("#") && content !== "---";
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}
