import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { ClaimRow } from "../../src/app/commands/audit/report.ts";
import { isCheckKind } from "../../src/model/claim.ts";
import { contentHash } from "../../src/util/hash.ts";
import { commandOf } from "../compare/builds.mjs";
import { claimRows } from "../compare/rows.mjs";
import type { JudgedStop } from "./stops.ts";

/** The kinds of check that a build holds to be supported at a stop. */
export type Chooser = (stop: JudgedStop) => string[];

const CACHE = fileURLToPath(new URL("../../node_modules/.cache/onus-eval", import.meta.url));

export const supportedKinds: Chooser = ({ judgements }) =>
  judgements.flatMap(({ claim, verdict }) => (verdict === "supported" && isCheckKind(claim.kind) ? claim.kind : []));

/** Asks another build's audit. Its answer is kept until that build or a session changes. */
export async function baselineChooser(build: string, folder: string, repositories: string[]): Promise<Chooser> {
  const command: string = commandOf(build);
  const paths = repositories.map((name) => join(folder, name));
  const stamps = [dirname(command), ...paths].flatMap((parent) =>
    readdirSync(parent).map((name) => `${parent}/${name} ${statSync(join(parent, name)).mtimeMs}`),
  );
  const cached = join(CACHE, `${contentHash(stamps.join("\n"))}.json`);
  if (!existsSync(cached)) {
    const rows: ClaimRow[] = await claimRows(command, paths);
    const kinds: Record<string, string[]> = {};
    for (const { path, line, reply, kind, verdict } of rows) {
      const place = `${relative(folder, path)}:${line}:${reply ?? 1}`;
      if (verdict === "supported" && isCheckKind(kind)) kinds[place] = [...(kinds[place] ?? []), kind];
    }
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(cached, JSON.stringify(kinds));
  }
  const kinds: Record<string, string[]> = JSON.parse(readFileSync(cached, "utf8"));
  return ({ file, stop }) => kinds[`${file}:${stop.line}:${stop.place}`] ?? [];
}
