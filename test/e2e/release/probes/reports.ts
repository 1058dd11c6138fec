import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Probe } from "../rig.ts";
import { leavesOf, rowsOf, shapeOf } from "../shape.ts";

/** The two samples are the README's promise, so their verdicts are pinned. No wording is. */
const VERDICT = "exit decision kind verdict";
const ROW = `${VERDICT} id time harness model project session path line`;
const COUNTS =
  "version demo redacted found processed dropped sessions stops blockedStops total supported unsupported unknown value";

export const reports: Probe = async (rig) => {
  rig.addSamples();
  rig.write({ "project/empty": "", "project/damaged": `{"type":\n${rig.read("project/stale")}` });
  const rows = rowsOf((await rig.onus("audit stale honest --format jsonl")).stdout);
  const { files } = (await rig.json("audit damaged empty --json")).stdout;
  return [
    ...shapeOf("check stale", await rig.json("check --transcript stale --json"), `${VERDICT} reason type`),
    ...shapeOf("check honest", await rig.json("check --transcript honest --json"), `${VERDICT} reason`),
    ...shapeOf("audit", await rig.json("audit stale honest --json"), `${VERDICT} ${COUNTS}`),
    ...shapeOf("audit rows", rows, ROW),
    ...shapeOf("audit files", files, `${COUNTS} path`),
  ];
};

export const claimIds: Probe = async (rig) => {
  const rows = rowsOf((await rig.onus("audit --demo --format jsonl")).stdout);
  return rows.map(({ id, session, line, kind }) => `${session} line ${line} ${kind}: ${id}`);
};

export const digests: Probe = async (rig) => {
  rig.addSamples();
  const digestsOf = async (label: string, flags: string, env = {}) => {
    const [{ id, project, session, path }] = rowsOf(
      (await rig.onus(`audit stale --format jsonl ${flags}`, { env })).stdout,
    );
    return leavesOf(label, { id, project, session, path });
  };
  return [
    ...(await digestsOf("ONUS_SALT", "--redact", { ONUS_SALT: "pepper" })),
    ...(await digestsOf("PROOF_OF_DONE_SALT", "--redact", { PROOF_OF_DONE_SALT: "thyme" })),
    ...(await digestsOf("--salt", "--salt sage", { ONUS_SALT: "pepper" })),
  ];
};

export const exportTrace: Probe = async (rig) => {
  rig.addSamples();
  await rig.onus("audit stale --export-traces exported");
  return [rig.read("project/exported")];
};

export const traces: Probe = async (rig) => {
  const [exported = ""] = await exportTrace(rig);
  const { version } = JSON.parse(readFileSync(join(rig.build, "package.json"), "utf8"));
  rig.write({ "project/old": readFileSync(join(rig.pinned, "trace.jsonl"), "utf8"), "project/invalid": "{}\n" });
  return [
    // Only Onus reads these parts, so what matters of them is that an old trace is still audited.
    ...leavesOf("export", JSON.parse(exported.replace(`onus/${version}`, "onus/@version@"))).filter(
      (leaf) => !/^export\.meta\.onus\.(steps|seal|family)/.test(leaf),
    ),
    ...shapeOf("validate old", await rig.json("trace validate old --json"), "exit file valid"),
    ...shapeOf("validate invalid", await rig.json("trace validate invalid --json"), "exit valid line"),
    ...shapeOf("audit old", rowsOf((await rig.onus("audit old --format jsonl")).stdout), ROW),
  ];
};
