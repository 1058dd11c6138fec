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

/** What the files say, lowest first. */
export function fileLayers(sources: SettingsSources, notices: string[]): Layer[] {
  const parse = (file?: SourceFile) => file && { origin: file.path, ...parseSettingsFile(file) };
  const [user, project, named] = [sources.user, sources.project, sources.named].map(parse);
  checkClaimKinds([user, project, named].filter((file) => file !== undefined));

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
function checkClaimKinds(files: ParsedSettings[]): void {
  const known = new Set<string>(CLAIM_KINDS);
  for (const { values } of files) {
    for (const [kind, claim] of Object.entries(values.claims ?? {})) if (claim.phrases) known.add(kind);
  }
  for (const { values, errorAt } of files) {
    const unknown = Object.keys(values.claims ?? {}).find((kind) => !known.has(kind));
    if (unknown === undefined) continue;
    const path = ["claims", unknown];
    const meant = nearest(unknown, [...known]);
    throw errorAt(
      path,
      `unknown claim kind ${keyName(path)}; the nearest valid key is "${meant}", and a kind of your own needs "phrases"`,
    );
  }
}
