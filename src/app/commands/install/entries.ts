import { isDeepStrictEqual } from "node:util";
import type { JSONPath } from "jsonc-parser";
import { isOurCommand } from "../../../harnesses/hook-command.ts";
import type { HookCommands, Installer } from "../../../harnesses/installer.ts";
import { asArray, asObject, isObject, type JsonObject } from "../../../util/json.ts";
import { editHookFile, type HookFile, refusal } from "./hook-file.ts";
import type { JsonEdit } from "./json-splice.ts";
import { moduleWith } from "./module-file.ts";

export interface OurEntry {
  event: string;
  command: string;
  /** To the whole entry or, in a group that also holds someone else's handler, to our handler alone. */
  path: JSONPath;
  sharesGroup: boolean;
  value: unknown;
}

export function ourEntries(settings: JsonObject): OurEntry[] {
  return Object.entries(asObject(settings.hooks)).flatMap(([event, entries]) =>
    asArray(entries).flatMap((entry, index): OurEntry[] => {
      const path = ["hooks", event, index];
      const handlers = handlersOf(entry);
      const ours = handlers.flatMap((value, position) => {
        const { command } = asObject(value);
        return isOurCommand(command)
          ? [{ event, command, value, path: [...path, "hooks", position], sharesGroup: true }]
          : [];
      });
      const [first] = ours;
      return first && ours.length === handlers.length ? [{ ...first, path, value: entry, sharesGroup: false }] : ours;
    }),
  );
}

/** New entries go last and old ones keep their place, because Codex's trust in every hook depends on its position. */
export function withOurEntries(file: HookFile, installer: Installer, commands: HookCommands): HookFile {
  const wanted = installer.entries(commands);
  if (installer.module) {
    const hooks = Object.fromEntries(Object.entries(wanted).map(([event, entry]) => [event, [entry]]));
    return moduleWith({ hooks }, installer.module, file);
  }
  const present = ourEntries(file.settings);
  const missingKeys = Object.entries({ ...installer.requiredKeys, hooks: {} }).filter(
    ([key]) => !(key in file.settings),
  );

  const additions = Object.entries(wanted).flatMap(([event, entry]): JsonEdit[] => {
    const list = asObject(file.settings.hooks)[event];
    if (list === undefined) return [{ path: ["hooks", event], value: [entry] }];
    if (!Array.isArray(list)) throw refusal(file.path, `has a "hooks.${event}" that is not a list`);
    const ours = present.find((candidate) => candidate.event === event);
    if (!ours) return [{ path: ["hooks", event, list.length], value: entry }];
    const value = ours.sharesGroup ? handlersOf(entry)[0] : entry;
    return isDeepStrictEqual(ours.value, value) ? [] : [{ path: ours.path, value }];
  });
  const surplus = present.filter(({ event }, index) => !(event in wanted) || present[index - 1]?.event === event);

  return editHookFile(file, [
    ...missingKeys.map(([key, value]) => ({ path: [key], value })),
    ...additions,
    ...removals(surplus),
  ]);
}

/** Also removes the lists and keys that held only ours, unless `original`, the file before we came, had them. */
export function withoutOurEntries(file: HookFile, installer: Installer, original?: JsonObject): HookFile {
  const present = ourEntries(file.settings);
  if (present.length === 0) return file;
  const bare = editHookFile(file, removals(present));
  const hooks = asObject(bare.settings.hooks);
  const emptied = [...new Set(present.map(({ event }) => event))].filter(
    (event) => asArray(hooks[event]).length === 0 && !(event in asObject(original?.hooks)),
  );
  const left = Object.fromEntries(Object.entries(hooks).filter(([event]) => !emptied.includes(event)));
  const unneededKeys = Object.keys(left).length === 0 ? ["hooks"] : [];
  // Hooks that were added after ours may rely on the required keys.
  if (original && isDeepStrictEqual(left, asObject(original.hooks))) {
    unneededKeys.push(...Object.keys(installer.requiredKeys ?? {}));
  }
  return editHookFile(bare, [
    ...emptied.map((event) => ({ path: ["hooks", event] })),
    ...unneededKeys.filter((key) => !(key in (original ?? {}))).map((key) => ({ path: [key] })),
  ]);
}

/** How long our hook may take before a command. `undefined` when the file has no such entry, or states no limit. */
export function toolSeconds(settings: JsonObject, { beforeTool }: Installer): number | undefined {
  const [handler] = handlersOf(ourEntries(settings).find(({ event }) => event === beforeTool.event)?.value);
  return beforeTool.seconds(asObject(handler)) || undefined;
}

function handlersOf(entry: unknown): unknown[] {
  return isObject(entry) && Array.isArray(entry.hooks) ? entry.hooks : [entry];
}

/** Last first, so that no removal moves the next one. */
function removals(entries: OurEntry[]): JsonEdit[] {
  return entries.map(({ path }) => ({ path })).reverse();
}
