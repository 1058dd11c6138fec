import type { Gate } from "../gate.ts";

export const statsGate: Gate = async (event, { settings }) => {
  if (event.type !== "stop" || event.message === undefined) return { findings: [] };
  const type = event.agent?.type;
  // A plugin's agent is called `<plugin>:<name>`.
  const isRequired = settings.stats.requiredFor.some((name) => type === name || type?.endsWith(`:${name}`));
  if (!isRequired && !/stats/i.test(event.message)) return { findings: [] };
  return { findings: (await import("./report.ts")).statsFindings(event.message, isRequired) };
};
