import { parse } from "jsonc-parser";
import { asObject, type JsonObject } from "../model/json.ts";
import { readText } from "../store/files.ts";

/** As much as can be made out of a harness's settings file, which may have comments or be missing. */
export function readCommented(path: string): JsonObject {
  return asObject(parse(readText(path) ?? ""));
}
