import { parse as parseJsonc } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import type { ProjectFiles } from "../../model/workspace.ts";
import { asObject, type JsonObject, parseJson } from "../../util/json.ts";
import { dirname, isAbsolute, resolvePath } from "../../util/paths.ts";
import { parseYaml } from "./yaml.ts";

export interface Found {
  folder: string;
  path: string;
  text: string;
}

export function findIn(folder: string, names: string[], files: ProjectFiles): Found | undefined {
  for (const name of names) {
    const path = resolvePath(folder, name);
    const text = isAbsolute(path) ? files.read(path) : undefined;
    if (text !== undefined) return { folder, path, text };
  }
  return undefined;
}

export function findAbove(cwd: string, names: string[], files: ProjectFiles): Found | undefined {
  for (const folder of foldersAbove(cwd)) {
    const found = findIn(folder, names, files);
    if (found) return found;
  }
  return undefined;
}

/** From `cwd` itself upwards. */
export function foldersAbove(cwd: string): string[] {
  const folders: string[] = [];
  for (let folder = cwd; isAbsolute(folder) && folder !== folders.at(-1); folder = dirname(folder))
    folders.push(folder);
  return folders;
}

/** Comments are allowed. What cannot be parsed reads as empty. */
export function jsonOf(text: string | undefined): JsonObject {
  return objectOf(text, (source) => parseJson(source) ?? parseJsonc(source));
}

export function tomlOf(text: string | undefined): JsonObject {
  return objectOf(text, parseToml);
}

export function yamlOf(text: string | undefined): JsonObject {
  // Merely naming `parseYaml` would load it.
  return objectOf(text, (source) => parseYaml(source));
}

/** The value below a path of keys. Names come from command lines, so inherited keys such as `constructor` do not count. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (Object.hasOwn(asObject(inner), key) ? asObject(inner)[key] : undefined), value);
}

/** For settings that take one value or a list of them. */
export function listOf(value: unknown): unknown[] {
  return value === undefined ? [] : [value].flat();
}

export function stringsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === "string");
}

/** Fills in `{{ name }}`. What `lookUp` does not know becomes a shell variable, which the caller cannot resolve either. */
export function fillTemplate(
  text: string,
  lookUp: (expression: string) => string | undefined,
): { text: string; complete: boolean } {
  let complete = true;
  let filled = text;
  for (let round = 0; round < 4 && filled.includes("{{"); round++) {
    let room = 100_000;
    filled = filled.replace(/\{\{([^{}]{1,200})\}\}/g, (_, expression: string) => {
      const value = room > 0 ? lookUp(expression.trim()) : undefined;
      room -= value?.length ?? 0;
      complete &&= value !== undefined;
      return value ?? "${UNKNOWN}";
    });
  }
  return { text: filled, complete: complete && !filled.includes("{{") };
}

function objectOf(text: string | undefined, parse: (text: string) => unknown): JsonObject {
  try {
    return text === undefined ? {} : asObject(parse(text));
  } catch {
    return {};
  }
}
