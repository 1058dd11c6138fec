import { DEFAULT_WRITE_RULES } from "../../model/settings.ts";
import { basename } from "../../util/paths.ts";
import type { GateContext } from "../gate.ts";

const CATALYST_HOOK = "PreToolUse-verify-gate.sh";

/** Catalyst has a write gate of its own, and what that guards is left to it. */
export function catalystIsInstalled({ root, files }: GateContext): boolean {
  const registers = (name: string) => files.read(`${root}/.claude/${name}`)?.includes(CATALYST_HOOK);
  return ["settings.json", "settings.local.json"].some(registers);
}

/** Catalyst knows only its own rules, and of those only the bare names. */
export function catalystGuards(path: string, { root, files }: GateContext): boolean {
  const section = files.read(`${root}/.claude/catalyst.json`);
  const text = section?.includes('"verify_gate"') ? section : files.read(`${root}/.claude/verify-gate.json`);
  const name = basename(path);
  return text === undefined ? DEFAULT_WRITE_RULES.some(({ to }) => to === name) : text.includes(JSON.stringify(name));
}
