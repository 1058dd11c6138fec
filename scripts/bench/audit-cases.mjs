import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Session } from "./session.mjs";

const GENERATED_SESSIONS = 40;
const MANY_FILES = 2000;

/** Audits the Claude Code sessions of `corpus`, the one harness that both tools fully read, or else generated ones. */
export function* auditCases(rig, corpus) {
  const sessions = corpus === undefined ? generated(rig) : claudeSessionsIn(corpus);
  assert(sessions.length > 0, `${corpus} holds no Claude Code transcript`);
  yield copiesCase(rig, sessions, sessions.length, { hasPeer: true, maxRounds: 3 });
  // The smallest, so that the folder stays near a gigabyte.
  const small = sessions.toSorted((a, b) => a.text.length - b.text.length).slice(0, Math.ceil(sessions.length / 2));
  yield copiesCase(rig, small, MANY_FILES, { hasPeer: false, maxRounds: 1 });
  for (const count of [100, 1000]) yield subagentsCase(rig, count, count / 10);
  for (const count of [100, 1000]) yield subagentsCase(rig, count, 1);
}

function copiesCase(rig, sessions, count, { hasPeer, maxRounds }) {
  const folder = mkdtempSync(join(rig.folder, "audit-"));
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    const [{ name, text }, copy] = [sessions[index % sessions.length], Math.floor(index / sessions.length)];
    writeFileSync(join(folder, `${copy}-${name}`), shifted(text, copy));
    bytes += Buffer.byteLength(text);
  }
  const round = () => {
    const onus = rig.onus("audit", folder, "--json");
    const { files, claims } = JSON.parse(onus.stdout);
    assert.equal(files.processed, count);
    assert(claims.total > 0, "no claim was judged");
    return { onus, peer: hasPeer ? rig.peer("audit", folder, "--format", "json") : undefined };
  };
  return { name: `Audit, ${count} sessions, ${(bytes / 1e6).toFixed(0)} MB`, round, isSlow: true, maxRounds };
}

/** Each subagent ends on a claim, and the main agent makes one after `every` so many of them. */
function subagentsCase(rig, count, every) {
  const folder = mkdtempSync(join(rig.folder, "subagents-"));
  new Session(folder, rig.project(1000)).delegate(count, every);
  const round = () => {
    const onus = rig.onus("audit", folder, "--json");
    const { files, stops, claims } = JSON.parse(onus.stdout);
    assert.deepEqual([files.processed, stops, claims.total], [count + 1, count + count / every, 2 * stops]);
    return { onus };
  };
  const name = `Audit, one session with ${count} subagents and ${count / every} stops of its own`;
  return { name, round, isSlow: true, maxRounds: 1 };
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

/** An audit judges a reply once however many files hold it, so each copy is moved to another day. */
function shifted(text, copy) {
  return text.replace(/(?<="timestamp": ?")\d{4}-\d\d-\d\d/g, (day) =>
    new Date(Date.parse(day) - copy * 86_400_000).toISOString().slice(0, 10),
  );
}
