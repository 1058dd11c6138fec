import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { CLAIMS, NO_CLAIM } from "./invent.mjs";
import { Session } from "./session.mjs";

const MB = 1_000_000;
/** Enough to fill the journal's ledger, as in a session that Onus saw from its start. */
const JOURNALLED_CALLS = 900;

export function* stepCases(rig) {
  const session = new Session(rig.folder, rig.project(1000));
  const { invent } = session;
  session.growTo(MB);
  rig.hook(session.prompt());
  const before = () => ({ ...session.tool(invent.look()), hook_event_name: "PreToolUse", tool_response: undefined });
  yield { name: "Before a command: no work", round: () => ({ onus: unremarked(rig, session, before()) }) };
  const quietStop = (name, message) => ({
    name,
    round() {
      const payload = session.stop(message);
      return { onus: unremarked(rig, session, payload), peer: peerStop(rig, payload, "allow") };
    },
  });
  yield quietStop("Stop, no claim: one plain sentence", "Which of the two do you prefer?");
  yield quietStop("Stop, no claim: Markdown with code", NO_CLAIM);
  const after = (name, call) => ({
    name,
    round() {
      const payload = session.tool(call());
      const onus = unremarked(rig, session, payload);
      assert(rig.journals().includes(payload.tool_use_id), "the call was not journalled");
      return { onus };
    },
  });
  yield after("After a read", invent.read);
  yield after("After an edit", invent.edit);
  yield after("After a look (`ls`, `grep`, `sed`, `find`)", invent.look);
  yield after("After another command (`git`, `gh`, `node`)", invent.program);
  yield after("After a check, with its fingerprint", invent.test);
}

export function* stopCases(rig) {
  const small = seenSession(rig, 1000, MB);
  yield { name: "Stop with claims, 1 MB", round: () => turn(rig, small, { withPeer: true }) };
  yield { name: "The same, blocked as stale", round: () => turn(rig, small, { withPeer: true, isStale: true }) };
  const wide = seenSession(rig, 20_000, MB);
  yield { name: "Stop with claims, 1 MB, 20,000 files", round: () => turn(rig, wide) };
  const long = seenSession(rig, 1000, 50 * MB);
  yield { name: "Stop with claims, 50 MB", round: () => turn(rig, long, { withPeer: true }), maxRounds: 7 };
  const longest = seenSession(rig, 1000, 500 * MB);
  yield { name: "Stop with claims, 500 MB", round: () => turn(rig, longest) };
}

export function* firstStopCases(rig) {
  for (const megabytes of [1, 50, 500]) {
    const session = new Session(rig.folder, rig.project(1000));
    session.growTo(megabytes * MB);
    session.prompt();
    for (const call of [session.invent.typecheck(), session.invent.test()]) session.tool(call);
    const payload = session.stop(CLAIMS);
    const round = () => {
      const fresh = { ...payload, session_id: randomUUID() };
      const peer = megabytes < 500 ? peerStop(rig, fresh, "allow") : undefined;
      return { onus: judged(rig, fresh, "supported"), peer };
    };
    yield { name: `First stop, no stored state, ${megabytes} MB`, round, isSlow: megabytes > 1, maxRounds: 3 };
  }
}

/** A session whose latest calls went through the installed hooks. */
function seenSession(rig, files, bytes) {
  const session = new Session(rig.folder, rig.project(files));
  const payloads = session.growTo(bytes, JOURNALLED_CALLS);
  for (const payload of payloads.filter(({ tool_name }) => tool_name !== "Grep")) deliver(rig, payload);
  return session;
}

/** Plays a new turn, with an edit on disk and two checks, and times its stop. */
function turn(rig, session, { withPeer, isStale } = {}) {
  const { invent } = session;
  rig.hook(session.prompt());
  const checks = [invent.typecheck(), invent.test()];
  const calls = [invent.read(), invent.look(), ...(isStale ? [...checks, invent.edit()] : [invent.edit(), ...checks])];
  for (const call of calls) deliver(rig, session.tool(call));
  const payload = session.stop(CLAIMS);
  const peer = withPeer ? peerStop(rig, payload, isStale ? "block" : "allow") : undefined;
  return { onus: judged(rig, payload, isStale ? "stale" : "supported"), peer };
}

function deliver(rig, payload) {
  if (payload.tool_name === "Edit") appendFileSync(payload.tool_input.file_path, `use("${payload.tool_use_id}");\n`);
  assert.equal(rig.hook(payload).stdout, "");
}

/** Silence alone would also be the sign of a hook that never ran. */
function unremarked(rig, session, payload) {
  const firedAt = rig.firedAt();
  const cost = rig.hook(payload);
  assert(rig.firedAt() > firedAt, "the hook did not fire");
  assert.deepEqual([cost.stdout, rig.decisions(session.id)], ["", []]);
  return cost;
}

function judged(rig, payload, expected) {
  const startedAt = Date.now();
  const cost = rig.hook(payload);
  const { at, action, judgements } = rig.decisions(payload.session_id).at(-1) ?? {};
  assert(at >= startedAt, "the stop was not judged");
  assert.deepEqual(
    [action, ...judgements.map(({ verdict, reason }) => reason ?? verdict)],
    [expected === "supported" ? "allow" : "block", expected, expected],
  );
  return cost;
}

/** Past its cap on blocks the peer objects in a warning. */
function peerStop(rig, payload, expected) {
  const cost = rig.peerStop(payload);
  const said = cost.stdout.trim();
  assert(expected === "block" ? said.includes("not backed") : said === "", `the peer said: ${said}`);
  return cost;
}
