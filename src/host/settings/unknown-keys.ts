import { asObject, isObject, type JsonObject } from "../../util/json.ts";
import { type KeyPath, keyName } from "./document.ts";
import { nearest } from "./nearest.ts";

export interface UnknownKey {
  path: KeyPath;
  problem: string;
}

/**
 * Takes out of `value` the keys that the schema lacks, which a newer Onus may know. An item of a list goes whole if
 * it has such a key and lacks a required one, since the one is then likely a slip for the other.
 */
export function removeUnknownKeys(value: unknown, schema: unknown, path: KeyPath = []): UnknownKey[] {
  const { wrapped, entries, item, value: eachValue } = asObject(schema);
  if (wrapped) return removeUnknownKeys(value, wrapped, path);
  if (item && Array.isArray(value)) return removeFromList(value, item, path);
  if (!isObject(value) || !(entries || eachValue)) return [];
  const known = asObject(entries);
  return Object.keys(value).flatMap((key) => {
    const inner = eachValue ?? (Object.hasOwn(known, key) ? known[key] : undefined);
    const here = [...path, key];
    if (inner) return removeUnknownKeys(value[key], inner, here);
    delete value[key];
    const meant = nearest(key, Object.keys(known));
    const hint = meant ? `; the nearest valid key is "${meant}"` : "";
    return [{ path: here, problem: `unknown key ${keyName(here)} is ignored${hint}` }];
  });
}

function removeFromList(list: unknown[], schema: unknown, path: KeyPath): UnknownKey[] {
  const found: UnknownKey[] = [];
  for (const [index, item] of list.splice(0).entries()) {
    const here = [...path, index];
    const unknown = removeUnknownKeys(item, schema, here);
    const missing = unknown.length > 0 ? missingKey(asObject(item), schema) : undefined;
    found.push(...unknown);
    if (missing === undefined) list.push(item);
    else found.push({ path: here, problem: `${keyName(here)} is ignored, as it has no "${missing}"` });
  }
  return found;
}

function missingKey(item: JsonObject, schema: unknown): string | undefined {
  const entries = asObject(asObject(schema).entries);
  return Object.keys(entries).find((key) => asObject(entries[key]).type !== "optional" && !(key in item));
}
