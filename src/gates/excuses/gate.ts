import type { Finding } from "../../model/decision.ts";
import type { Gate } from "../gate.ts";
import type { Investigations } from "./investigation.ts";

/** Has "cannot verify" tags looked into, and passes on what was found. It never holds anything up. */
export const excusesGate: Gate = async (event, context) => {
  const { investigations, settings } = context;
  if (!investigations || !settings.excuses.investigate) return { findings: [] };
  if (event.type !== "stop") return { findings: await advice(investigations, event.agent?.id) };

  if (event.message === undefined) {
    investigations.remark("Onus could not read the reply, so it looked for no unverified tags.");
  } else if (event.message.includes("{{")) {
    const { askAboutTags } = await import("./questions.ts");
    await askAboutTags(event.message, event.at, investigations, context);
  }
  return { findings: [] };
};

async function advice(investigations: Investigations, listener: string | undefined): Promise<Finding[]> {
  const concluded = await investigations.collect();
  if (concluded.length === 0) return [];
  const { adviceOn } = await import("./advice.ts");
  return concluded.map((investigation) => adviceOn(investigation, listener));
}
