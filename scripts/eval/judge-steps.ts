import { emptyLedger, fold } from "../../src/evidence/ledger/ledger.ts";
import { assembleRecord } from "../../src/evidence/ledger/record.ts";
import { DEFAULT_SETTINGS } from "../../src/model/settings.ts";
import type { Step } from "../../src/model/step.ts";
import { NO_FILES } from "../../src/model/workspace.ts";
import { judgeStop, type StopVerdict } from "../../src/session/judge-stop.ts";

/** Judges the last message of these steps with default settings, and no file of this machine. */
export function judgeSteps(steps: Step[]): StopVerdict & { text: string } {
  const main = emptyLedger();
  for (const step of steps) fold(main, step);
  const text = steps.findLast((step) => step.type === "message")?.text ?? "";
  const record = () => assembleRecord({ main, subagents: [] }, () => undefined);
  const stop = { agent: "", text, at: main.clock, line: 0, path: "", session: main.session, record };
  return { ...judgeStop(stop, { root: main.session.cwd ?? "", settings: DEFAULT_SETTINGS, files: NO_FILES }), text };
}
