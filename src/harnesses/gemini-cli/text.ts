import { asArray, asObject, asString } from "../../util/json.ts";

const [CONTEXT_START, CONTEXT_END] = ["<hook_context>", "</hook_context>"];

/** The text of a message or a result, which is a string, a part or a list of parts. Thoughts are left out. */
export function textOf(content: unknown): string {
  const parts = Array.isArray(content) ? asArray(content) : [content];
  return parts
    .flatMap((part) => asString(part) ?? (asObject(part).thought ? [] : (asString(asObject(part).text) ?? [])))
    .join("\n");
}

/** What the person typed: without what hooks added, and without the files that an `@path` pulled in. */
export function typedText(prompt: string): string {
  const [typed = ""] = prompt.split("--- Content from referenced files ---", 1);
  const [first = "", ...rest] = typed.split(CONTEXT_START);
  return [first, ...rest.map((piece) => piece.split(CONTEXT_END)[1] ?? "")].join("").trim();
}

/** A tool's own words, without the wrapping that marks them as untrusted, or what a hook appended. */
export function unwrapped(result: string): string {
  const added = result.endsWith(CONTEXT_END) ? result.lastIndexOf(`\n\n${CONTEXT_START}`) : -1;
  const own = added < 0 ? result : result.slice(0, added);
  return own.replace(/^<untrusted_context>\n/, "").replace(/\n<\/untrusted_context>$/, "");
}

/** A subagent's report. Each kind of subagent has its own shape for it, so every string in it counts. */
export function reportOf(input: unknown): string {
  if (typeof input === "string") return input;
  if (typeof input !== "object" || input === null) return "";
  return Object.values(input).map(reportOf).filter(Boolean).join("\n\n");
}
