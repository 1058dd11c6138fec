import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Session } from "./session.mjs";

const GENERATED_SESSIONS = 40;

/** Audits the Claude Code sessions of `corpus`, the one harness that both tools fully read, or else generated ones. */
export function* auditCases(rig, corpus) {
  const sessions = corpus === undefined ? generated(rig) : claudeSessionsIn(corpus);
  assert(sessions.length > 0, `${corpus} holds no Claude Code transcript`);
  let claimsInOneCopy;
  for (const copies of [1, 10]) {
    const folder = join(rig.folder, `audit-${copies}`);
    mkdirSync(folder);
    for (let copy = 0; copy < copies; copy++) {
      for (const { name, text } of sessions) writeFileSync(join(folder, `${copy}-${name}`), shifted(text, copy));
    }
    const megabytes = (copies * sessions.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0)) / 1e6;
    const round = () => {
      const onus = rig.onus("audit", folder, "--json");
      const { files, claims } = JSON.parse(onus.stdout);
      claimsInOneCopy ??= claims.total;
      assert.equal(files.processed, copies * sessions.length);
      assert(claims.total > 0 && claims.total === copies * claimsInOneCopy, `${claims.total} claims were judged`);
      return { onus, peer: copies === 1 ? rig.peer("audit", folder, "--format", "json") : undefined };
    };
    const name = `Audit, ${copies * sessions.length} sessions, ${megabytes.toFixed(0)} MB`;
    yield { name, round, isSlow: true, maxRounds: copies === 1 ? 3 : 1 };
  }
}

function generated(rig) {
  return Array.from({ length: GENERATED_SESSIONS }, (_, seed) => {
    const session = new Session(rig.folder, rig.project(1000), seed);
    session.growTo(1e6);
    return { name: basename(session.path), text: readFileSync(session.path, "utf8") };
  });
}

function claudeSessionsIn(corpus) {
  return readdirSync(corpus, { recursive: true })
    .filter((path) => /\.jsonl(\.gz)?$/.test(path) && !path.includes("subagents"))
    .map((path) => {
      const bytes = readFileSync(join(corpus, path));
      return { name: basename(path, ".gz"), text: String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes) };
    })
    .filter(({ text }) => text.includes('"parentUuid"'));
}

/** An audit judges a reply once however many files hold it, so each copy is moved to another year. */
function shifted(text, copy) {
  return text.replace(/(?<="timestamp": ?")\d{4}/g, (year) => year - 4 * copy);
}
