import { readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "smol-toml";
import { messageOf, UsageError } from "../../../util/errors.ts";
import { readUserFile } from "../install/file-changes.ts";
import { withMarkedBlock } from "./marked-block.ts";
import { statsContract } from "./texts.ts";

const FOLDERS = [".claude/agents", ".claude/commands", ".codex/agents", ".agents"];
const PROMPT_KEYS = ["developer_instructions", "instructions", "prompt"];
const DEEPEST = 4;

/** Every definition of an agent or command, by its file's name, its skill folder's or the name that it declares. */
export function definitionsOf(name: string, root: string): string[] {
  const found = FOLDERS.flatMap((folder) =>
    filesBelow(join(root, folder), DEEPEST).filter((path) => namesOf(path, join(root, folder)).includes(name)),
  );
  if (found.length > 0) return found;
  throw new UsageError(`"${name}" has no definition in ${FOLDERS.join(", ")}. Nothing was changed.`);
}

export function withContract(text: string, name: string, path: string): string {
  const add = (prompt: string) => withMarkedBlock(prompt, "onus-stats", statsContract(name), path);
  return extname(path) === ".toml" ? withTomlPrompt(text, add, path) : add(text);
}

function filesBelow(folder: string, depth: number): string[] {
  if (depth === 0 || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    return [".md", ".toml"].includes(extname(name)) ? [path] : filesBelow(path, depth - 1);
  });
}

function namesOf(path: string, folder: string): (string | undefined)[] {
  const stem = basename(path, extname(path));
  const text = readUserFile(path) ?? "";
  const header = extname(path) === ".toml" ? text.split(/^\[|"""|'''/m)[0] : /^\ufeff?---(.*?)\n---/s.exec(text)?.[1];
  const declared = /^name *[:=] *["']?([^"'\r\n]+)/m.exec(header ?? "")?.[1]?.trim();
  const namespaced = relative(folder, join(dirname(path), stem)).replace(/[\\/]/g, ":");
  return [stem === "SKILL" ? basename(dirname(path)) : stem, namespaced, declared];
}

/** Rewrites one value and keeps the rest as written. An edit is accepted only if it parses to exactly what was meant. */
function withTomlPrompt(text: string, change: (prompt: string) => string, path: string): string {
  const table = parseToml(text, path);
  const key = PROMPT_KEYS.find((name) => typeof table[name] === "string") ?? "developer_instructions";
  const prompt = change(String(table[key] ?? ""));
  if (prompt === table[key]) return text;
  for (const candidate of rewrites(text, key, prompt)) {
    try {
      if (isDeepStrictEqual({ ...parse(candidate) }, { ...table, [key]: prompt })) return candidate;
    } catch {
      // That was not where the value ends, or not a way to quote it.
    }
  }
  throw new UsageError(`${key} in ${path} cannot be extended safely. Nothing was changed.`);
}

function* rewrites(text: string, key: string, prompt: string): Generator<string> {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const escaped = prompt.replaceAll("\\", "\\\\").replaceAll('"""', '""\\"');
  const oneLine = stringify({ value: prompt }).trim().slice("value = ".length);
  const spellings = [`"""${newline}${escaped}"""`, oneLine];
  for (const match of text.matchAll(new RegExp(`^[ \\t]*["']?${key}["']?[ \\t]*=[ \\t]*("""|'''|"|')`, "gm"))) {
    const quote = match[1] ?? "";
    const inside = match.index + match[0].length;
    const values = quote === "'''" ? [`'''${newline}${prompt}'''`, ...spellings] : spellings;
    for (let end = text.indexOf(quote, inside); end >= 0; end = text.indexOf(quote, end + 1)) {
      for (const value of values) yield text.slice(0, inside - quote.length) + value + text.slice(end + quote.length);
    }
  }
  for (const value of spellings) yield `${key} = ${value}${newline}${text}`;
}

function parseToml(text: string, path: string): Record<string, unknown> {
  try {
    return parse(text);
  } catch (error) {
    throw new UsageError(`${path} is not valid TOML (${messageOf(error).split("\n")[0]}). Nothing was changed.`);
  }
}
