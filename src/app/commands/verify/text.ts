import { oneLine } from "../../../util/text.ts";
import type { Verification, VerifiedCheck } from "../../public/verify.ts";
import type { Purpose } from "./verify-checks.ts";

const STATUSES = { passed: "passed", failed: "FAILED", timeout: "timed out", missing: "cannot run" };
const RUNNERS = { agent: "the agent", onus: "Onus", person: "`onus verify`" };
const EXCUSES = { old: "it was already failing", uncertain: "uncommitted changes may be the cause" };

export function describeVerification({ root, checks }: Verification, purpose: Purpose): string {
  if (checks.length === 0)
    return purpose === "push" ? "No check is due for this push." : `${root} has no checks. \`onus init\` sets them up.`;
  const passed = checks.filter(({ status }) => status === "passed").length;
  const outputs = checks.flatMap(({ run, output, excused }) =>
    output?.trim() && !excused && purpose !== "baseline"
      ? [`The end of \`${oneLine(run)}\`:\n\n${output.trimEnd()}\n`]
      : [],
  );
  const remembered = checks.some(({ status }) => status === "failed")
    ? " What fails now will not be blamed on an agent."
    : "";
  const total = `${passed} of ${checks.length} passed.${purpose === "baseline" ? remembered : ""}`;
  return [...outputs, ...checks.map(row), total].join("\n");
}

function row({ run, cwd, status, by, reused, excused }: VerifiedCheck): string {
  const notes = [
    cwd && `in ${cwd}`,
    reused && `run on this tree by ${RUNNERS[by]}`,
    excused && EXCUSES[excused],
  ].filter(Boolean);
  return `${STATUSES[status].padEnd(10)}  ${oneLine(run)}${notes.length > 0 ? `  (${notes.join("; ")})` : ""}`;
}
