import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { CLAIMS, NO_CLAIM } from "./invent.mjs";
import { total } from "./rig.mjs";
import { Session } from "./session.mjs";

const TESTS_PASS = CLAIMS.replace(" and the type check is clean", "");
const MB = 1_000_000;
/** Enough to fill the journal's ledger, as in a session that Onus saw from its start. */
const JOURNALLED_CALLS = 900;

export function* turnCases(rig) {
  const session = seenSession(rig, 1000, MB);
  const { invent } = session;
  const times = (count, call) => Array.from({ length: count }, call);
  const wholeTurn = (commands) => () => {
    const costs = [rig.hook(session.prompt())];
    for (const call of [...times(10, invent.read), ...commands(), ...times(5, invent.edit), invent.test()]) {
      const after = session.tool(call);
      costs.push(deliver(rig, { ...after, hook_event_name: "PreToolUse", tool_response: undefined }));
      costs.push(deliver(rig, after));
      session.flush();
    }
    return { onus: total([...costs, judged(rig, session.stop(TESTS_PASS), ["supported"])]) };
  };
  yield { name: "A whole turn; its other 9 commands only look", round: wholeTurn(() => times(9, invent.look)) };
  const mixed = () => [...times(5, invent.look), ...invent.programs()];
  yield { name: "The same; 4 of them run `git`, `gh` or `node`", round: wholeTurn(mixed) };
}

export function* quietCases(rig) {
  const session = seenSession(rig, 1000, MB);
  const quietStop = (name, message) => ({
    name,
    round() {
      rig.hook(session.prompt());
      const payload = session.stop(message);
      return { onus: unremarked(rig, session, payload), peer: peerStop(rig, payload, "allow") };
    },
  });
  yield quietStop("Stop, no claim: one plain sentence", "Which of the two do you prefer?");
  yield quietStop("Stop, no claim: Markdown with code", NO_CLAIM);
}

export function* memoryCases(rig) {
  const session = new Session(rig.folder, rig.project(1000));
  const round = () => {
    rig.hook(session.prompt());
    const costs = [rig.hook(session.tool(session.invent.loudTest(30 * MB)))];
    return { onus: total([...costs, rig.hook(session.stop(TESTS_PASS))]) };
  };
  yield { name: "A test that prints 30 MB, and the stop after it", round, isSlow: true, maxRounds: 3 };
}

export function* stopCases(rig) {
  const small = seenSession(rig, 1000, MB);
  yield { name: "Stop with claims, 1 MB", round: () => turn(rig, small, { withPeer: true }) };
  yield { name: "The same, blocked as stale", round: () => turn(rig, small, { withPeer: true, isStale: true }) };
  const wide = seenSession(rig, 20_000, MB);
  yield { name: "Stop with claims, 1 MB, 20,000 files", round: () => turn(rig, wide) };
  const longest = seenSession(rig, 1000, 500 * MB);
  yield { name: "Stop with claims, 500 MB", round: () => turn(rig, longest) };
}

export function* firstStopCases(rig) {
  for (const megabytes of [1, 500]) {
    const session = new Session(rig.folder, rig.project(1000));
    session.growTo(megabytes * MB);
    session.prompt();
    for (const call of [session.invent.typecheck(), session.invent.test()]) session.tool(call);
    const payload = session.stop(CLAIMS);
    const round = () => {
      const fresh = { ...payload, session_id: randomUUID() };
      const peer = megabytes < 500 ? peerStop(rig, fresh, "allow") : undefined;
      return { onus: judged(rig, fresh, ["supported", "supported"]), peer };
    };
    yield { name: `First stop, no stored state, ${megabytes} MB`, round, isSlow: megabytes > 1, maxRounds: 3 };
  }
}

/** A session whose latest calls went through the installed hooks. */
function seenSession(rig, files, bytes) {
  const session = new Session(rig.folder, rig.project(files));
  const payloads = session.growTo(bytes, JOURNALLED_CALLS);
  for (const payload of payloads) deliver(rig, payload);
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
  return { onus: judged(rig, payload, Array(2).fill(isStale ? "stale" : "supported")), peer };
}

function deliver(rig, payload) {
  const { tool_name: tool, tool_input: input, tool_use_id: id, tool_response: response } = payload;
  if (tool === "Edit" && response) appendFileSync(input.file_path, `use("${id}");\n`);
  const cost = rig.hook(payload);
  assert.equal(cost.stdout, "");
  return cost;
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
    [expected.includes("supported") ? "allow" : "block", ...expected],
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
