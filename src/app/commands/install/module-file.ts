import { UsageError } from "../../../util/errors.ts";
import { isObject, type JsonObject, parseJson } from "../../../util/json.ts";
import type { HookFile } from "./hook-file.ts";

/** Where a module holds its entries. A formatter may break the line, but leaves the inside of a template alone. */
const ENTRIES = /(?<=const ONUS_GATE = JSON\.parse\(\s*String\.raw`)[^`]*/;

/** A file that is not of our making has no entries. */
export function parseModule(path: string, text = ""): HookFile {
  const settings = parseJson(ENTRIES.exec(text)?.[0] ?? "{}");
  return { path, text, settings: isObject(settings) ? settings : {} };
}

/** `present` is replaced whole, so it must be ours. */
export function moduleWith(settings: JsonObject, source: string, present: HookFile): HookFile {
  if (present.text.trim() !== "" && !ENTRIES.test(present.text)) {
    throw new UsageError(`${present.path} was not written by Onus. Nothing was changed. Rename it, then try again.`);
  }
  // Either would end the template's plain text.
  const json = JSON.stringify(settings, null, 2).replaceAll("`", "\\u0060").replaceAll("${", "$\\u007b");
  return { path: present.path, text: source.replace(ENTRIES, () => json), settings };
}
