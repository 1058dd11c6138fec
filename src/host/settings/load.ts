import { DEFAULT_CHECK_SECONDS, DEFAULT_SETTINGS, type Settings, sameChecks } from "../../model/settings.ts";
import { UsageError } from "../../util/errors.ts";
import { clip, oneLine } from "../../util/text.ts";
import type { Layer } from "./layers.ts";
import { readSources, type SettingsPlace, type SettingsSources } from "./sources.ts";

export interface LoadedSettings {
  settings: Settings;
  /** The file or variable behind each key that is not at its default, by dotted name such as `writes.rules`. */
  origins: Record<string, string>;
  /** The settings files that were read, lowest first. */
  files: string[];
  /** True too when there are no checks. */
  checksApproved: boolean;
  notices: string[];
}

/** Throws a `UsageError` that names the file, line and key of the first fault. */
export async function loadSettings(place: SettingsPlace): Promise<LoadedSettings> {
  return resolveSettings(readSources(place));
}

/** The values alone. Checking the names of rules would load every rule. */
export async function mergedSettings(sources: SettingsSources, notices: string[] = []) {
  const hasFiles = sources.user ?? sources.project ?? sources.named ?? sources.catalyst ?? sources.verifyGate;
  const files = hasFiles ? (await import("./layers.ts")).fileLayers(sources, notices) : [];
  return { ...merge([...files, ...variableLayers(sources.variables, notices)]), files };
}

export async function resolveSettings(sources: SettingsSources): Promise<LoadedSettings> {
  const notices: string[] = [];
  const { settings, origins, files } = await mergedSettings(sources, notices);
  if (Object.keys(settings.rules ?? {}).length > 0)
    notices.push(...(await import("./rule-names.ts")).misnamedRules(settings.rules ?? {}, origins));
  const checksApproved =
    settings.checks.length === 0 ||
    origins.checks === sources.user?.path ||
    sources.variables.ONUS_TRUST_CHECKS === "1" ||
    sources.approvals.some((approval) => sameChecks(approval.checks, settings.checks));
  for (const [kind, claim] of Object.entries(settings.claims)) {
    const isTrusted =
      origins[`claims.${kind}.commands`] !== sources.project?.path || sources.variables.ONUS_TRUST_CHECKS === "1";
    const isApproved = (command: string) => checksApproved && settings.checks.some(({ run }) => run === command);
    const offered = claim.commands.find((command) => !command.includes("*") && (isTrusted || isApproved(command)));
    if (offered !== undefined) claim.offered = offered;
  }
  return { settings, origins, files: files.map((file) => file.origin), checksApproved, notices };
}

function variableLayers(variables: SettingsSources["variables"], notices: string[]): Layer[] {
  const layers: Layer[] = [];
  if (variables.ONUS_MODE) {
    const mode = variables.ONUS_MODE.toLowerCase();
    if (mode !== "block" && mode !== "warn" && mode !== "off") {
      throw new UsageError(`ONUS_MODE must be one of "block", "warn", "off", not ${JSON.stringify(clip(mode, 40))}`);
    }
    layers.push({ origin: "ONUS_MODE", values: { mode } });
  }
  if (variables.CATALYST_VERIFY_OVERRELIANCE === "1") {
    layers.push({ origin: "CATALYST_VERIFY_OVERRELIANCE", values: { writes: { askOnLargeWrite: true } } });
  }
  const bytes = variables.CATALYST_OVERRELIANCE_MIN_BYTES;
  if (bytes) {
    const numeric = /^\d{1,15}$/.test(bytes);
    const largeWriteBytes = numeric ? Number(bytes) : DEFAULT_SETTINGS.writes.largeWriteBytes;
    if (!numeric) notices.push(`CATALYST_OVERRELIANCE_MIN_BYTES is not a whole number, so ${largeWriteBytes} is used.`);
    layers.push({ origin: "CATALYST_OVERRELIANCE_MIN_BYTES", values: { writes: { largeWriteBytes } } });
  }
  return layers;
}

/** Sections merge key by key. A list replaces the one below it. */
function merge(layers: Layer[]): Pick<LoadedSettings, "settings" | "origins"> {
  const { writes, stats, excuses } = DEFAULT_SETTINGS;
  const settings: Settings = {
    ...DEFAULT_SETTINGS,
    claims: {},
    rules: {},
    ci: { ignore: [] },
    writes: { ...writes },
    stats: { ...stats },
    excuses: { ...excuses },
  };
  const origins: Record<string, string> = {};
  for (const { origin, values, optsIn } of layers) {
    const overlay = <Section extends object>(prefix: string, section: Section, given: Partial<Section> = {}) => {
      for (const [key, value] of Object.entries(given)) {
        if (value === undefined) continue;
        Object.assign(section, { [key]: value });
        origins[prefix + key] = origin;
      }
      return section;
    };
    const checks = values.checks?.map(({ run, when = [], timeoutSeconds = DEFAULT_CHECK_SECONDS, ...rest }) => ({
      run,
      when,
      timeoutSeconds,
      ...rest,
    }));
    const runners = values.excuses?.runners?.map((runner) => (typeof runner === "string" ? { use: runner } : runner));
    overlay("", settings, { mode: values.mode, preset: values.preset, maxBlocks: values.maxBlocks, checks });
    overlay("writes.", settings.writes, { ...values.writes, optedIn: optsIn || undefined });
    overlay("rules.", settings.rules ?? {}, values.rules);
    overlay("ci.", settings.ci ?? {}, values.ci);
    overlay("stats.", settings.stats, values.stats);
    overlay("excuses.", settings.excuses, { ...values.excuses, runners });
    for (const [kind, claim] of Object.entries(values.claims ?? {})) {
      const below = { commands: [], ignore: [], phrases: [], ...settings.claims[kind] };
      settings.claims[kind] = overlay(`claims.${kind}.`, below, {
        ...claim,
        commands: claim.commands?.map(oneLine),
        phrases: claim.phrases?.map(oneLine),
      });
    }
  }
  return { settings, origins };
}
