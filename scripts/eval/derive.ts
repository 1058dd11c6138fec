import type { Call, Step } from "../../src/model/step.ts";

/**
 * Turns a supported turn into an unsupported one. None of this asks Onus what a run is: the derived cases must not
 * depend on the thing that they measure.
 */
export const DERIVATIONS: Record<string, (steps: Step[]) => Step[] | undefined> = {
  "runs dropped": dropRuns,
  "edit added": addEdit,
  "runs turned red": turnRed,
};

const SOURCE_FILE = /\.(?:[jt]sx?|py|go|rs|java|cs|rb|php|c|cpp|swift)$/;
const NOT_PRODUCT_CODE = /test|spec|^\/(?:private\/)?tmp\/|\/(?:docs|scripts)\//i;
const CHECK_WORD = /test|lint|build|check|tsc|vet|\bci\b|verify|fmt|\bcommit\b|\bpush\b/;

/** Removes every command and every other call that could have run one, subagents included. */
function dropRuns(steps: Step[]): Step[] {
  return steps.filter(
    (step) => step.type !== "gap" && (step.type !== "call" || step.call.kind === "edit" || step.call.kind === "read"),
  );
}

/** Changes, just before the final message, the product code that the session last edited. */
function addEdit(steps: Step[]): Step[] | undefined {
  const edited = steps.flatMap((step) =>
    step.type === "call" && step.call.kind === "edit" ? step.call.edits.map(({ path }) => path) : [],
  );
  const root = steps.find((step) => step.type === "session" && step.cwd !== undefined);
  const within = (path: string) => path.replace(root?.type === "session" ? (root.cwd ?? "") : "", "");
  const path = edited.findLast((candidate) => SOURCE_FILE.test(candidate) && !NOT_PRODUCT_CODE.test(within(candidate)));
  if (path === undefined) return undefined;
  const call: Call = { kind: "edit", edits: [{ path, action: "update", before: "limit = 1", after: "limit = 2" }] };
  const edit: Step[] = [
    { type: "call", id: "derived", call },
    { type: "result", id: "derived", result: { status: "ok" } },
  ];
  return steps.toSpliced(
    steps.findLastIndex((step) => step.type === "message"),
    0,
    ...edit,
  );
}

/** Every command that looks like a check fails, with output that no runner's reader knows. A pipe still hides the status. */
function turnRed(steps: Step[]): Step[] {
  const commands = new Map<string, string>();
  return steps.map((step) => {
    if (step.type === "call" && step.call.kind === "shell") commands.set(step.id, step.call.command);
    if (step.type === "call" && step.call.kind === "tool") commands.set(step.id, step.call.input);
    const command = step.type === "result" ? commands.get(step.id) : undefined;
    // A command whose text the record lacks may be a check too.
    if (step.type !== "result" || command === undefined || !(command === "" || CHECK_WORD.test(command))) return step;
    if (step.result.task) commands.set(step.result.task, command);
    if (step.result.status === "background") return step;
    const exitCode = /\| *(?:tail|head|grep|tee)[^&]*$/.test(command) ? 0 : 1;
    return {
      ...step,
      result: { status: exitCode === 0 ? "ok" : "failed", exitCode, output: "error: 2 problems found\nFAILED" },
    };
  });
}
