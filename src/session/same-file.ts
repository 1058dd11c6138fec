import { existsSync } from "node:fs";
import { realPath } from "../host/files/files.ts";
import type { Entry, SessionRecord } from "../model/ledger.ts";
import { basename, dirname, isAbsolute, normalisePath, spelledUnder } from "../util/paths.ts";
import { remembered } from "../util/remembered.ts";

type Spell = (path: string) => string;

/** The record with each file of the project under one name, so that paths can be compared as text. */
export function recordUnder(root: string, record: SessionRecord): SessionRecord {
  const spell = speller(root);
  // An entry that stays the same object keeps what was worked out about it at an earlier stop.
  const entries = record.entries.map((entry) => (isSpelled(entry, spell) ? entry : respelled(entry, spell)));
  return { ...record, cwd: spell(record.cwd), entries };
}

function isSpelled(entry: Entry, spell: Spell): boolean {
  const isSo = (path: string) => spell(path) === path;
  const hasItSo = ({ path }: { path: string }) => isSo(path);
  if (entry.type === "edit") return entry.edits.every(hasItSo);
  if (entry.type !== "run") return entry.type !== "read" || isSo(entry.path);
  return (
    isSo(entry.cwd) &&
    entry.changedFiles?.every(isSo) !== false &&
    entry.parts.every(
      ({ invocation: { cwd, reads, writes } }) => isSo(cwd) && reads.every(isSo) && writes.every(hasItSo),
    )
  );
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
