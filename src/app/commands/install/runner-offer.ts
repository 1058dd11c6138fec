import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { HARNESSES } from "../../../harnesses/registry.ts";
import { findProgram } from "../../../host/process/programs.ts";
import { parseSettingsFile } from "../../../host/settings/settings-file.ts";
import { userSettingsFile } from "../../../host/settings/sources.ts";
import type { Env } from "../../../model/env.ts";
import { messageOf, UsageError } from "../../../util/errors.ts";
import { applyChanges, readUserFile } from "./file-changes.ts";
import { spliceJson } from "./json-splice.ts";

/** Gives the program that the user picks, or nothing. */
export type Chooser = (question: string, programs: string[]) => Promise<string | undefined>;

/**
 * For agents with no investigator of their own, offers to name one in the user's settings. With no `choose` it only says
 * how. Gives the lines to show: the hooks are installed by now, so nothing here is a failure.
 */
export async function offerRunners(agents: string[], root: string, env: Env, choose?: Chooser): Promise<string[]> {
  const lacking = HARNESSES.filter(({ id, investigator }) => agents.includes(id) && !investigator);
  const path = userSettingsFile(env);
  if (lacking.length === 0 || !path) return [];
  try {
    const before = readUserFile(path);
    const { excuses } = settingsIn(path, before ?? "");
    if (excuses?.runners || excuses?.investigate === false) return [];
    const programs = await installedInvestigators(root, env);
    const gap = `Onus has no read-only investigator for "cannot verify" excuses in ${lacking.map(({ name }) => name).join(", ")}.`;
    const cost = "It will read your code, send it to its vendor and spend your quota there, for all your agents.";
    const chosen = programs.length > 0 ? await choose?.(`${gap} Use another agent? ${cost}`, programs) : undefined;
    if (!chosen)
      return [`${gap} To use another agent, set "excuses": { "runners": ["${programs[0] ?? "claude"}"] } in ${path}`];
    applyChanges([{ path, before, after: withRunners(path, before ?? "", [chosen]) }]);
    return [`Set excuses.runners to ["${chosen}"] in ${path}`];
  } catch (error) {
    return [`excuses.runners was not set: ${messageOf(error)}`];
  }
}

export async function chooseInTerminal(message: string, programs: string[]): Promise<string | undefined> {
  const { select } = await import("@clack/prompts");
  const options = [{ value: "", label: "No" }, ...programs.map((value) => ({ value, label: value }))];
  const chosen = await select({ message, options });
  return programs.find((program) => program === chosen);
}

async function installedInvestigators(root: string, env: Env): Promise<string[]> {
  const investigators = await Promise.all(HARNESSES.map((harness) => harness.investigator?.()));
  // In the home folder, where people often install from, nothing counts as the project's.
  const project = root === env.HOME ? undefined : root;
  return investigators.flatMap((found) =>
    found && findProgram(found.program, found.locations(env), project, env) ? found.program : [],
  );
}

function withRunners(path: string, before: string, runners: string[]): string {
  const old = settingsIn(path, before);
  const mark = before.startsWith("\uFEFF") ? "\uFEFF" : "";
  const body = before.slice(mark.length);
  const text = parseTree(body) ? body : `${body}${body.trim() ? "\n" : ""}{}\n`;
  const after =
    mark + (old.excuses ? added(text, ["excuses"], "runners", runners) : added(text, [], "excuses", { runners }));
  if (isDeepStrictEqual(settingsIn(path, after), { ...old, excuses: { ...old.excuses, runners } })) return after;
  throw new UsageError(`${path} cannot be edited without changing something else in it`);
}

/** Puts the key first, because the last one may be followed by a comma. */
function added(text: string, parent: string[], key: string, value: unknown): string {
  const tree = parseTree(text);
  const first = tree && findNodeAtLocation(tree, parent)?.children?.[0];
  if (!first) return spliceJson(text, { path: [...parent, key], value });
  const head = text.slice(0, first.offset);
  return `${head}"${key}": ${JSON.stringify(value)},${head.slice(head.trimEnd().length)}${text.slice(first.offset)}`;
}

function settingsIn(path: string, text: string) {
  return parseSettingsFile({ path, text: text.replace(/^\uFEFF/, ""), savedAt: 0 }).values;
}
