import type { Gate } from "../gate.ts";

/** Runs before every command, so it loads nothing unless a project with checks for a push may be involved. */
export const pushGate: Gate = async (event, context) => {
  if (event.type !== "before-tool" || event.call.kind !== "shell") return { findings: [] };
  const { command, cwd } = event.call;
  const moves = cwd !== event.cwd || /\b(?:cd|pushd|\w+-Location)\s|\s-C/.test(command);
  const mayPushElsewhere = moves && /\b(?:push|create)\b/.test(command);
  if (!mayPushElsewhere && !context.settings.checks.some(({ at }) => at === "push")) return { findings: [] };
  const { departuresIn } = await import("./departure.ts");
  const departures = departuresIn(event.call, context.files);
  if (departures.length === 0) return { findings: [] };
  const { judgeLine } = await import("./judge.ts");
  return { findings: await judgeLine(departures, event.agent?.id ?? "", context) };
};
