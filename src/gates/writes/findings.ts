import type { Finding } from "../../model/decision.ts";
import type { Project } from "../../model/project.ts";
import type { WriteRule } from "../../model/settings.ts";
import { relativeTo } from "../../util/paths.ts";
import { counted, shortLine } from "../../util/text.ts";
import type { Standing } from "./evidence.ts";

interface Refusal {
  path: string;
  rule: WriteRule;
  standings: Standing[];
  /** Evidence files that exist now. */
  present: string[];
  now: number;
}

const MAX_LISTED = 4;

export function denial({ path, rule, standings, present, now }: Refusal, { root, settings }: Project): Finding {
  const name = (file: string) => asText(relativeTo(root, file));
  const wanted = asText(rule.requiresReadOf.join(", "));
  const problems = standings
    .slice(-MAX_LISTED)
    .map((standing) => `${name(standing.path)} ${problemOf(standing, now, settings.writes.freshMinutes)}`);
  if (problems.length === 0) problems.push("The evidence is missing: you have read none of them.");
  const usable = present.filter((file) => !standings.some(({ path, state }) => path === file && state === "typed"));
  const next =
    usable.length > 0
      ? `Read ${usable.slice(0, MAX_LISTED).map(name).join(" or ")}`
      : "Read one of them, after running the command that produces it if need be";
  return {
    gate: "writes",
    action: "block",
    forAgent: [
      `Onus: ${name(path)} was not written. It needs a fresh read of one of: ${wanted}.`,
      ...problems,
      `${next}, then write what it shows. If there is no evidence, leave the file alone and say so.`,
    ].join("\n"),
    forUser: `A write to ${name(path)} lacked a fresh read of ${asText(rule.requiresReadOf.join(" or "))}.`,
  };
}

export function largeWriteQuestion(path: string, bytes: number, { root, settings }: Project): Finding {
  const line = `A large write (${bytes} bytes) to ${asText(relativeTo(root, path))}, with nothing read in the last ${counted(settings.writes.freshMinutes, "minute")}.`;
  return { gate: "writes", action: "ask", forAgent: `${line} Check it against the files it describes.`, forUser: line };
}

function problemOf({ state, readAt }: Standing, now: number, freshMinutes: number): string {
  if (state === "typed") return "was written by hand, so it is not evidence until a real run rewrites it.";
  if (state === "changed") return "has changed since you read it.";
  return `is stale: you read it ${counted(Math.round((now - readAt) / 60_000), "minute")} ago, and a read counts for ${counted(freshMinutes, "minute")}.`;
}

function asText(text: string): string {
  return shortLine(text, 300);
}
