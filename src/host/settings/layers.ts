import { CLAIM_KINDS } from "../../model/claim.ts";
import { readCatalyst } from "./catalyst.ts";
import { keyName } from "./document.ts";
import { nearest } from "./nearest.ts";
import type { SettingsFile } from "./schema.ts";
import { type ParsedSettings, parseSettingsFile } from "./settings-file.ts";
import type { SettingsSources, SourceFile } from "./sources.ts";

export interface Layer {
  /** A file's path or a variable's name. */
  origin: string;
  values: SettingsFile;
  /** Its `writes` section speaks for this project, which turns the default rules on. */
  optsIn?: boolean;
}

const MAX_UNKNOWN_NAMED = 5;

/** What the files say, lowest first. */
export function fileLayers(sources: SettingsSources, notices: string[]): Layer[] {
  const parse = (file?: SourceFile) => file && { origin: file.path, ...parseSettingsFile(file) };
  const [user, project, named] = [sources.user, sources.project, sources.named].map(parse);
  const files = [user, project, named].filter((file) => file !== undefined);
  removeUnknownKinds(files);
  notices.push(...files.flatMap(describeUnknown));

  const layers: Layer[] = user ? [user] : [];
  const catalyst = project?.values.writes ? undefined : readCatalyst(sources, notices);
  if (catalyst) layers.push({ origin: catalyst.path, values: { writes: catalyst.writes }, optsIn: true });
  for (const file of [project, named]) {
    if (!file) continue;
    if (file.values.excuses?.runners && file.origin !== user?.origin) {
      notices.push(
        `"excuses.runners" in ${file.origin} is ignored: only your own settings file may name investigators.`,
      );
      file.values.excuses.runners = undefined;
    }
    layers.push({ ...file, optsIn: file.values.writes !== undefined });
  }
  return layers;
}

/** A kind of one's own can only be claimed through its phrases, so one without any is a slip, such as "test". */
function removeUnknownKinds(files: ParsedSettings[]): void {
  const known = new Set<string>(CLAIM_KINDS);
  for (const { values } of files) {
    for (const [kind, claim] of Object.entries(values.claims ?? {})) if (claim.phrases) known.add(kind);
  }
  for (const { values, unknown } of files) {
    for (const kind of Object.keys(values.claims ?? {}).filter((one) => !known.has(one))) {
      delete values.claims?.[kind];
      const path = ["claims", kind];
      const hint = `the nearest valid key is "${nearest(kind, [...known])}", and a kind of your own needs "phrases"`;
      unknown.push({ path, problem: `unknown claim kind ${keyName(path)} is ignored; ${hint}` });
    }
  }
}

function describeUnknown({ unknown, errorAt }: ParsedSettings): string[] {
  const named = unknown.slice(0, MAX_UNKNOWN_NAMED).map(({ path, problem }) => `${errorAt(path, problem).message}.`);
  const more = unknown.length - named.length;
  return more > 0 ? [...named, `And ${more} more in that file.`] : named;
}
