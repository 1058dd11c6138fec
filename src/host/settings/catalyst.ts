import type { WriteRule } from "../../model/settings.ts";
import { messageOf } from "../../util/errors.ts";
import { asArray, asNumber, asObject, isObject } from "../../util/json.ts";
import { type Document, type KeyPath, keyName, parseDocument } from "./document.ts";
import type { SettingsFile } from "./schema.ts";
import type { SettingsSources } from "./sources.ts";

type Writes = NonNullable<SettingsFile["writes"]>;

/** The first Catalyst source that has verify-gate settings, whole. The files are another tool's, so a fault is a notice. */
export function readCatalyst(
  sources: SettingsSources,
  notices: string[],
): { path: string; writes: Writes } | undefined {
  let withoutSection: string | undefined;
  for (const file of [sources.catalyst, sources.verifyGate]) {
    if (!file) continue;
    try {
      const document = parseDocument(file);
      const path = file === sources.catalyst ? ["verify_gate"] : [];
      const section = path.length > 0 ? document.value.verify_gate : document.value;
      if (section !== undefined && section !== null) {
        return { path: file.path, writes: readSection(section, path, document) };
      }
      withoutSection = file.path;
    } catch (error) {
      notices.push(`A Catalyst file was skipped. ${messageOf(error)}`);
    }
  }
  return withoutSection ? { path: withoutSection, writes: {} } : undefined;
}

function readSection(section: unknown, path: KeyPath, document: Document): Writes {
  const wrong = (key: KeyPath, problem: string) =>
    document.errorAt([...path, ...key], `${keyName([...path, ...key])} ${problem}`);
  if (!isObject(section)) throw wrong([], "must be an object");
  const amount = (key: string) => {
    const written = section[key] ?? undefined;
    const value = asNumber(typeof written === "string" && written.trim() ? Number(written) : written);
    if (written !== undefined && (value === undefined || value < 0)) throw wrong([key], "must be a number, 0 or more");
    return value;
  };
  const rule = (entry: unknown, index: number): WriteRule => {
    const { writes_to: to, requires_read_of: reads } = asObject(entry);
    const requiresReadOf = isName(reads) ? [reads] : asArray(reads).filter(isName);
    if (isName(to) && requiresReadOf.length > 0) return { to, requiresReadOf };
    throw wrong(["claims", index], 'needs "writes_to" and a list "requires_read_of"');
  };
  const claims = section.claims ?? undefined;
  if (claims !== undefined && !Array.isArray(claims)) throw wrong(["claims"], "must be a list");
  return {
    rules: claims?.map(rule),
    freshMinutes: amount("evidence_freshness_minutes"),
    largeWriteBytes: amount("overreliance_min_bytes"),
  };
}

function isName(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
