import type { Command } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { type LoadedSettings, loadSettings } from "../../../host/settings/load.ts";
import { isObject } from "../../../util/json.ts";
import { printable } from "../../../util/text.ts";
import { publicSettings } from "../../to-public/settings.ts";

const VALUE_COLUMN = 60;

export function register(program: Command): void {
  program
    .command("config")
    .description("Show the settings (`onus config show`)")
    .command("show")
    .description("Print the settings and where each came from")
    .option("--json", "print JSON")
    .option("--config <file>", "a settings file that overrides the project's")
    .action(async (options: { json?: boolean; config?: string }) => {
      const root = findRoot(process.cwd(), process.env);
      const loaded = await loadSettings({ root, env: process.env, configFile: options.config });
      for (const notice of loaded.notices) process.stderr.write(`onus: ${printable(notice)}\n`);
      process.stdout.write(`${printable(options.json ? asJson(root, loaded) : asText(root, loaded))}\n`);
    });
}

function asJson(root: string, loaded: LoadedSettings): string {
  const { files, checksApproved, notices } = loaded;
  const settings = publicSettings(loaded.settings);
  const origins = Object.fromEntries(leaves(settings).map(([key]) => [key, loaded.origins[key] ?? "default"]));
  return JSON.stringify({ root, settings, origins, files, checksApproved, notices }, null, 2);
}

function asText(root: string, { settings, origins, files, checksApproved }: LoadedSettings): string {
  // `optedIn` is worked out from the files, and is no key that one could set.
  const rows = leaves(settings)
    .filter(([key]) => key !== "writes.optedIn")
    .map(([key, value]) => ({
      setting: `${key} = ${JSON.stringify(value)}`,
      origin: origins[key] ?? "default",
    }));
  const width = Math.min(VALUE_COLUMN, Math.max(...rows.map(({ setting }) => setting.length)));
  return [
    `Project: ${root}`,
    `Files: ${files.join(", ") || "none"}`,
    "",
    ...rows.map(({ setting, origin }) => `${setting.padEnd(width)}  (${origin})`),
    ...(checksApproved ? [] : ["", "The checks are not approved and will not run. Approve them with `onus trust`."]),
  ].join("\n");
}

function leaves(section: object, prefix = ""): [key: string, value: unknown][] {
  return Object.entries(section).flatMap(([key, value]): [string, unknown][] =>
    isObject(value) ? leaves(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}
