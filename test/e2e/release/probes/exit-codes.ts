import type { Probe } from "../rig.ts";

/** Those that the probes of JSON do not see. */
const LINES = [
  "--version",
  "no-such-command",
  "hook",
  "check",
  "check --transcript missing",
  "audit stale --ci",
  "audit stale --ci --max-unsupported-rate 100%",
  "audit stale --format no-such-format",
  "audit missing",
  "trace validate missing",
  "explain no-such-id",
  "install --agent no-such-agent",
  "config show --config broken",
  "init --yes",
  "trust",
  "trust --yes",
  "rule add notes.md CHANGELOG.md",
];

export const exitCodes: Probe = async (rig) => {
  rig.addSamples();
  rig.write({ "project/broken": "{", "project/.onus.json": '{ "checks": [{ "run": "true" }] }\n' });
  const lines: string[] = [];
  for (const line of LINES) lines.push(`onus ${line} exits ${(await rig.onus(line, { input: "not JSON" })).status}`);
  return lines;
};
