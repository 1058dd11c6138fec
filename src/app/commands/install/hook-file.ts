import { isDeepStrictEqual } from "node:util";
import { type ParseError, parse, printParseErrorCode, stripComments } from "jsonc-parser";
import { UsageError } from "../../../util/errors.ts";
import { asObject, isObject, type JsonObject, parseJson } from "../../../util/json.ts";
import { type JsonEdit, spliceJson } from "./json-splice.ts";

const BOM = "\uFEFF";

/** A harness's settings, as text and as the value that the text means. */
export interface HookFile {
  path: string;
  text: string;
  settings: JsonObject;
}

/** An absent or blank file reads as `{}`. */
export function parseHookFile(path: string, content: string | undefined, allowsComments = false): HookFile {
  const text = content?.trim() ? content : `${content ?? ""}{}\n`;
  const body = withoutBom(text);
  const errors: ParseError[] = [];
  parse(body, errors, { disallowComments: !allowsComments });
  const [error] = errors;
  if (error) {
    const line = body.slice(0, error.offset).split("\n").length;
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw refusal(
      path,
      `is not valid JSON (line ${line}: ${cause.toLowerCase().replace("invalid comment token", "a comment")})`,
    );
  }
  const settings = meaningOf(text);
  if (!isObject(settings)) throw refusal(path, "does not hold a JSON object");
  if ("hooks" in settings && !isObject(settings.hooks)) throw refusal(path, 'has a "hooks" that is not an object');
  return { path, text, settings };
}

/** Splices the text, and refuses unless the result means exactly what the same edits make of the value. */
export function editHookFile(file: HookFile, edits: JsonEdit[]): HookFile {
  const text = (file.text.startsWith(BOM) ? BOM : "") + edits.reduce(spliceJson, withoutBom(file.text));
  const settings = structuredClone(file.settings);
  for (const edit of edits) editValue(settings, edit);
  if (!isDeepStrictEqual(meaningOf(text), settings)) {
    throw refusal(file.path, "cannot be edited without changing something else in it (is a key there twice?)");
  }
  return { path: file.path, text, settings };
}

export function refusal(path: string, fault: string): UsageError {
  return new UsageError(`${path} ${fault}. Nothing was changed. Mend the file, then run the command again.`);
}

function editValue(settings: JsonObject, { path, value }: JsonEdit): void {
  const parent = path.slice(0, -1).reduce<unknown>((node, key) => (node as JsonObject)[key], settings);
  const key = path.at(-1) ?? "";
  if (Array.isArray(parent)) parent.splice(Number(key), 1, ...(value === undefined ? [] : [structuredClone(value)]));
  else if (value === undefined) delete asObject(parent)[key];
  else asObject(parent)[key] = structuredClone(value);
}

function meaningOf(text: string): unknown {
  return parseJson(stripComments(withoutBom(text), " "));
}

function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}
