import { isObject, type JsonObject, parseJson } from "./json.ts";

const MAX_LINES = 200;

/** The last object that has lines to itself. Models wrap their answer in fences and prose, whatever they are asked. */
export function lastJsonObject(output: string): JsonObject | undefined {
  const lines = output
    .trimEnd()
    .split("\n")
    .slice(-MAX_LINES)
    .map((line) => line.trim());
  const end = lines.findLastIndex((line) => line.endsWith("}"));
  for (let start = end; start >= 0; start--) {
    const value = lines[start]?.startsWith("{") ? parseJson(lines.slice(start, end + 1).join("\n")) : undefined;
    if (isObject(value)) return value;
  }
  return undefined;
}
