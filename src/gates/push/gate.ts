import type { Gate } from "../gate.ts";

/** Runs before every command, so it loads nothing unless a project with checks for a push may be involved. */
export const pushGate: Gate = async (event, context) => {
  if (event.type !== "before-tool" || event.call.kind !== "shell") return { findings: [] };
  const { command } = event.call;
  const mayPushElsewhere = /\b(?:push|create)\b/.test(command) && /\b(?:cd|pushd|\w+-Location)\s|\s-C/.test(command);
  if (!mayPushElsewhere && !context.settings.checks.some(({ at }) => at === "push")) return { findings: [] };
  const { departuresIn } = await import("./departure.ts");
  const departures = departuresIn(event.call, context.files);
  if (departures.length === 0) return { findings: [] };
  const { judgeLine } = await import("./judge.ts");
  return { findings: await judgeLine(event, event.call, departures, context) };
};
