import { listOf, stringsOf, valueAt } from "../../tools/tasks/lookup.ts";
import { matchesAny } from "../../util/globs.ts";
import { asObject, asString, isObject, type JsonObject } from "../../util/json.ts";
import { dirname } from "../../util/paths.ts";
import { CI_VALUE, type Source } from "../job.ts";
import { type CiFile, type CiReader, REFERENCE } from "../reader.ts";

const MAX_DEPTH = 10;
const MAX_VALUES = 20_000;

/** A file and the local files that it includes, in the order in which they override each other. */
export function withIncludes(reader: CiReader, name: string, from?: Source, seen = new Set<CiFile>()): CiFile[] {
  const file = reader.open(name, from);
  if (file === undefined || seen.has(file)) return [];
  seen.add(file);
  const included = listOf(file.content.include).flatMap((entry, index) => {
    const path = (asString(entry) ?? asString(asObject(entry).local))?.replace(/^\//, "");
    if (path === undefined || /:\/\/|\$/.test(path)) return [];
    const source = file.sourceOf(["include", index]);
    return namesMatching(path, reader).flatMap((one) => withIncludes(reader, one, source, seen));
  });
  return [...included, file];
}

function namesMatching(path: string, reader: CiReader): string[] {
  if (!path.includes("*")) return [path];
  const folder = dirname(path);
  const names = reader.files.list(`${reader.root}/${folder}`).map((name) => `${folder}/${name}`);
  return names.filter((name) => matchesAny([path], name));
}

/** Mappings merge at every depth, and all else is replaced. */
export function merged(base: JsonObject, over: JsonObject): JsonObject {
  const entries = Object.entries(over).map(([key, value]) => {
    const below = valueAt(base, key);
    return [key, isObject(value) && isObject(below) ? merged(below, value) : value];
  });
  return { ...base, ...Object.fromEntries(entries) };
}

/** A definition with its `extends` and `!reference`s followed. Incomplete where they lead to files that we do not have. */
export function definitionOf(name: string, all: JsonObject): { definition: JsonObject; complete: boolean } {
  let complete = true;
  let valuesLeft = MAX_VALUES;
  const follow = ([first = "", ...keys]: string[], depth: number): unknown => {
    const written = valueAt(all, first);
    const found = depth < MAX_DEPTH && valuesLeft-- > 0 ? valueAt(extended(written, depth), ...keys) : undefined;
    complete &&= found !== undefined;
    return found ?? CI_VALUE;
  };
  const extended = (value: unknown, depth: number): unknown => {
    if (!isObject(value)) return value;
    const parents = stringsOf(value.extends).map((parent) => asObject(follow([parent], depth + 1)));
    return [...parents, value].reduce(merged, {});
  };
  const dereferenced = (value: unknown, depth: number): unknown => {
    if (valuesLeft-- <= 0) complete = false;
    if (valuesLeft <= 0 || typeof value !== "object" || value === null) return value;
    if (!Array.isArray(value))
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, dereferenced(item, depth)]));
    if (value[0] === REFERENCE) return dereferenced(follow(stringsOf(value.slice(1)), depth), depth + 1);
    return value.flatMap((item) => dereferenced(item, depth));
  };
  return { definition: asObject(dereferenced(follow([name], 0), 0)), complete };
}
