import { DEFAULT_WRITE_RULES } from "../../model/settings.ts";
import type { Call } from "../../model/step.ts";
import type { Gate } from "../gate.ts";

/** Runs before every edit and command, so it loads nothing until a text search shows that a rule may apply. */
export const writesGate: Gate = async (event, context) => {
  if (event.type !== "before-tool") return { findings: [] };
  const { rules = DEFAULT_WRITE_RULES, askOnLargeWrite, largeWriteBytes } = context.settings.writes;
  const { call } = event;
  const names = namesIn(call).toLowerCase();
  const mayBeGuarded =
    names !== "" && rules.some(({ to }) => literalsOf(to.toLowerCase()).every((part) => names.includes(part)));
  const mayBeLarge = askOnLargeWrite && names !== "" && bytesIn(call) >= largeWriteBytes;
  if (!mayBeGuarded && !mayBeLarge) return { findings: [] };
  return { findings: await (await import("./judge.ts")).judgeWrites(event, context) };
};

function namesIn(call: Call): string {
  if (call.kind === "edit") return call.edits.map(({ path }) => path).join("\n");
  return call.kind === "shell" ? `${call.cwd}\n${call.command}` : "";
}

function bytesIn(call: Call): number {
  if (call.kind === "edit") return call.edits.reduce((sum, { after }) => sum + Buffer.byteLength(after ?? ""), 0);
  return call.kind === "shell" ? Buffer.byteLength(call.command) : 0;
}

/** Text that every path matched by the pattern holds. A shell may escape a space, so that divides too. */
function literalsOf(pattern: string): string[] {
  const group = pattern.search(/[[{!\\]/);
  return (group < 0 ? pattern : pattern.slice(0, group)).split(/[/*? ]/);
}
