import * as v from "valibot";
import type { UsageError } from "../../util/errors.ts";
import { asObject } from "../../util/json.ts";
import { clip } from "../../util/text.ts";
import { type Document, keyName, parseDocument } from "./document.ts";
import { type SettingsFile, settingsSchema } from "./schema.ts";
import type { SourceFile } from "./sources.ts";
import { removeUnknownKeys, type UnknownKey } from "./unknown-keys.ts";

const SECTIONS = ["claims", "ci", "writes", "stats", "excuses"];
const BUILT_IN_INVESTIGATORS = ["claude", "codex"];

export interface ParsedSettings {
  values: SettingsFile;
  /** Left out of `values`. */
  unknown: UnknownKey[];
  errorAt: Document["errorAt"];
}

export function parseSettingsFile(file: SourceFile): ParsedSettings {
  const document = parseDocument(file);
  const schema = settingsSchema();
  refuseListsForSections(document);
  const unknown = removeUnknownKeys(document.value, schema);
  const result = v.safeParse(schema, document.value);
  if (!result.success) throw explain(result.issues, document);
  for (const [index, runner] of (result.output.excuses?.runners ?? []).entries()) {
    const name = typeof runner === "string" ? runner : "use" in runner ? runner.use : undefined;
    if (name === undefined || BUILT_IN_INVESTIGATORS.includes(name)) continue;
    const path = ["excuses", "runners", index];
    throw document.errorAt(path, `${keyName(path)} must name "claude" or "codex", or be { "command": […] }`);
  }
  return { values: result.output, unknown, errorAt: document.errorAt };
}

/** The validator takes a list for an object, and would read `"writes": []` as an empty section. */
function refuseListsForSections({ value, errorAt }: Document): void {
  const listed = (section: unknown) =>
    Object.keys(asObject(section)).filter((key) => Array.isArray(asObject(section)[key]));
  const [path] = [
    ...listed(value)
      .filter((key) => SECTIONS.includes(key))
      .map((key) => [key]),
    ...listed(value.claims).map((kind) => ["claims", kind]),
  ];
  if (path) throw errorAt(path, `${keyName(path)} must be an object, not a list`);
}

function explain([issue]: [v.GenericIssue, ...v.GenericIssue[]], document: Document): UsageError {
  const path = (issue.path ?? []).map((item) => item.key as string | number);
  const name = keyName(path);
  if (issue.input === undefined) return document.errorAt(path, `${name} is missing`);
  const found = issue.message.endsWith("empty") ? "" : `, not ${clip(JSON.stringify(issue.input), 40)}`;
  return document.errorAt(path, `${name} ${issue.message}${found}`);
}
