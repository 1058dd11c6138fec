import type { Gate } from "./gate.ts";

export const statsGate: Gate = async (event, { settings }) => {
  if (event.type !== "stop" || event.message === undefined) return { findings: [] };
  const type = event.agent?.type;
  const isRequired = type !== undefined && settings.stats.requiredFor.includes(type);
  if (!isRequired && !/stats/i.test(event.message)) return { findings: [] };
  return { findings: (await import("./stats-report.ts")).statsFindings(event.message, isRequired) };
};
