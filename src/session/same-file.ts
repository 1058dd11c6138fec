import { existsSync } from "node:fs";
import { realPath } from "../host/files/files.ts";
import type { Entry, SessionRecord } from "../model/ledger.ts";
import { basename, dirname, isAbsolute, normalisePath, spelledUnder } from "../util/paths.ts";

type Spell = (path: string) => string;

/** The record with each file of the project under one name, so that paths can be compared as text. */
export function recordUnder(root: string, record: SessionRecord): SessionRecord {
  const spell = speller(root);
  return { ...record, cwd: spell(record.cwd), entries: record.entries.map((entry) => respelled(entry, spell)) };
}

function respelled(entry: Entry, spell: Spell): Entry {
  if (entry.type === "edit") return { ...entry, edits: withPaths(entry.edits, spell) };
  if (entry.type === "read") return { ...entry, path: spell(entry.path) };
  if (entry.type !== "run") return entry;
  const parts = entry.parts.map((part) => {
    const { cwd, reads, writes, outputFile } = part.invocation;
    const paths = { cwd: spell(cwd), reads: reads.map(spell), writes: withPaths(writes, spell) };
    return { ...part, invocation: { ...part.invocation, ...paths, outputFile: outputFile && spell(outputFile) } };
  });
  return {
    ...entry,
    cwd: spell(entry.cwd),
    parts,
    changedFiles: entry.changedFiles?.map(spell),
    outputFile: entry.outputFile && spell(entry.outputFile),
  };
}

function withPaths<Item extends { path: string }>(items: Item[], spell: Spell): Item[] {
  return items.map((item) => ({ ...item, path: spell(item.path) }));
}

/** Links are followed only where the project is still on this machine. */
export function speller(root: string): Spell {
  const real: Spell = remembered((path) => {
    if (existsSync(path)) return normalisePath(realPath(path));
    const folder = dirname(path);
    return folder === path || !isAbsolute(folder) ? path : normalisePath(`${real(folder)}/${basename(path)}`);
  });
  const followed = isAbsolute(root) && existsSync(root) ? real : undefined;
  return remembered((path) => spelledUnder(root, path, followed));
}

function remembered(spell: Spell): Spell {
  const known = new Map<string, string>();
  return (path) => {
    const spelled = known.get(path) ?? spell(path);
    known.set(path, spelled);
    return spelled;
  };
}
