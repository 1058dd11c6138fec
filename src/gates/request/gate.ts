import type { Call } from "../../model/step.ts";
import type { Gate } from "../gate.ts";

/** Runs before every call, so it loads nothing unless that may describe a pull request. */
export const requestGate: Gate = async (event, context) => {
  if (event.type !== "before-tool" || !mayDescribeRequest(event.call)) return { findings: [] };
  return (await import("./review.ts")).review(event, context);
};

export function mayDescribeRequest(call: Call): boolean {
  if (call.kind === "tool") return call.description !== undefined;
  return (
    call.kind === "shell" && /\b(?:pr|mr)\s/.test(call.command) && /\s(?:create|new|edit|update)\b/.test(call.command)
  );
}
