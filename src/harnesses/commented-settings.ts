import { parse } from "jsonc-parser";
import { readText } from "../host/files/files.ts";
import { asObject, type JsonObject } from "../util/json.ts";

/** As much as can be made out of a harness's settings file, which may have comments or be missing. */
export function readCommented(path: string): JsonObject {
  return asObject(parse(readText(path) ?? ""));
}
