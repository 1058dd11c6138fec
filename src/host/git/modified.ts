import { lstatSync, readdirSync } from "node:fs";
import type { Env } from "../../model/env.ts";
import { attempt } from "../../util/errors.ts";
import { decodeName, gitUntil, splitNames } from "./git.ts";
import { repositoryAt } from "./repository.ts";

const PATIENCE_MS = 4000;
const MAX_ENTRIES = 20_000;
const UNWALKED = ["node_modules", "venv", "__pycache__", "vendor", "target", "dist", "coverage"];

/**
 * Files written at or after `at`, for when there are no fingerprints to compare. In a repository these are uncommitted
 * ones, deletions included. What cannot be found out is left out.
 */
export function modifiedSince(root: string, at: number, env: Env): string[] {
  // With neither a commit nor a time to compare with, every file would count.
  const paths = repositoryAt(root) ? uncommitted(root, env) : at > 0 ? filesBelow(root) : [];
  return paths.filter((path) => (attempt(() => lstatSync(path).mtimeMs) ?? at) >= at);
}

function uncommitted(root: string, env: Env): string[] {
  const status = ["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
  const listing = attempt(() => gitUntil(Date.now() + PATIENCE_MS, env)(root, status)) ?? "";
  return splitNames(listing).map((line) => `${root}/${decodeName(line.slice("XY ".length))}`);
}

function filesBelow(root: string): string[] {
  const folders = [root];
  const files: string[] = [];
  for (const folder of folders) {
    if (folders.length + files.length > MAX_ENTRIES) break;
    for (const entry of attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      const path = `${folder}/${entry.name}`;
      if (!entry.isDirectory()) files.push(path);
      else if (!entry.name.startsWith(".") && !UNWALKED.includes(entry.name)) folders.push(path);
    }
  }
  return files;
}
