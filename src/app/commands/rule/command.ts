import { join } from "node:path";
import type { Command } from "commander";
import { findRoot } from "../../../host/files/root.ts";
import { parseDocument } from "../../../host/settings/document.ts";
import { loadSettings, resolveSettings } from "../../../host/settings/load.ts";
import { readSources } from "../../../host/settings/sources.ts";
import { DEFAULT_WRITE_RULES, type WriteRule } from "../../../model/settings.ts";
import { UsageError } from "../../../util/errors.ts";
import { isObject } from "../../../util/json.ts";
import { applyChanges, readUserFile } from "../install/file-changes.ts";
import { type JsonEdit, spliceJson } from "../install/json-splice.ts";
import { say } from "../say.ts";

export function register(program: Command): void {
  program
    .command("rule")
    .description("Guard a file against writes without evidence (`onus rule add`)")
    .command("add")
    .description("Allow writes to a file only after one of its evidence files was read")
    .argument("<write>", "the guarded file: a name, a path or a glob")
    .argument("<read...>", "its evidence files, separated by commas")
    .addHelpText("after", "\nExample: onus rule add release-notes.md CHANGELOG.md")
    .action((write: string, reads: string[]) => addRule(write.trim(), splitList(reads.join(","))));
}

async function addRule(to: string, reads: string[]): Promise<void> {
  if (to === "" || reads.length === 0) throw new UsageError("a rule needs a file to guard and a file to read");
  const { env } = process;
  const root = findRoot(process.cwd(), env);
  const path = join(root, ".onus.json");
  // What holds only for this process must not be written into the project's file.
  const sources = { ...readSources({ root, env }), named: undefined, variables: {} };
  const { settings, origins } = await resolveSettings(sources);
  const rules = settings.writes.rules ?? DEFAULT_WRITE_RULES;
  const index = rules.findIndex((rule) => rule.to === to);
  const known = rules[index]?.requiresReadOf ?? [];
  const added = reads.filter((read) => !known.includes(read));
  const rule: WriteRule = { to, requiresReadOf: [...known, ...added] };
  const described = `${to} needs a read of ${rule.requiresReadOf.join(" or ")}`;
  if (added.length === 0 && settings.writes.optedIn) return say(`Already in force: ${described}.`);

  const before = readUserFile(path);
  const mark = before?.startsWith("\uFEFF") ? "\uFEFF" : "";
  const text = withObject((before ?? "").slice(mark.length));
  const { writes } = parseDocument({ path, text, savedAt: 0 }).value;
  const all = index < 0 ? [...rules, rule] : rules.with(index, rule);
  let edits: JsonEdit[];
  if (!isObject(writes)) {
    // A `writes` key takes Catalyst's files out of force, so their settings move with the rules.
    const inherited = (["freshMinutes", "largeWriteBytes"] as const)
      .filter((key) => ![undefined, sources.user?.path].includes(origins[`writes.${key}`]))
      .map((key) => [key, settings.writes[key]]);
    edits = [{ path: ["writes"], value: { rules: all, ...Object.fromEntries(inherited) } }];
  } else if (!writes.rules) edits = [{ path: ["writes", "rules"], value: all }];
  else if (index < 0) edits = [{ path: ["writes", "rules", rules.length], value: rule }];
  else {
    const list = ["writes", "rules", index, "requiresReadOf"];
    edits = added.map((value, offset) => ({ path: [...list, known.length + offset], value }));
  }
  const after = edits.reduce(spliceJson, text);
  await resolveSettings({ ...sources, project: { path, text: after, savedAt: 0 } });
  applyChanges([{ path, before, after: mark + after }], root);
  say(`Added to ${path}: ${described}.`);
  const origin = (await loadSettings({ root, env })).origins["writes.rules"];
  if (origin !== path) say(`It has no effect while ${origin} sets "writes.rules".`);
}

/** A file may be empty, or hold only comments. */
function withObject(text: string): string {
  const hasObject = text.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "").trim() !== "";
  return hasObject ? text : `${text}${text === "" || text.endsWith("\n") ? "" : "\n"}{}\n`;
}

/** A comma inside a glob's braces does not divide. */
function splitList(list: string): string[] {
  const names = (list.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map((name) => name.trim());
  return [...new Set(names)].filter(Boolean);
}
