import type { Invocation } from "../model/invocation.ts";
import type { Settings } from "../model/settings.ts";
import { matchesAny } from "../util/globs.ts";
import { parseShell } from "./shell/index.ts";

const parsedPrefixes = new WeakMap<Settings, { kind: string; prefix: Invocation }[]>();

/** The kinds for which the settings name this command as evidence. Both are compared without their launchers. */
export function ownKindsOf(invocation: Invocation, settings: Settings): string[] {
  let prefixes = parsedPrefixes.get(settings);
  if (prefixes === undefined) {
    prefixes = Object.entries(settings.claims).flatMap(([kind, { commands }]) =>
      commands.flatMap((command) =>
        parseShell(command, "")
          .invocations.slice(-1)
          .map((prefix) => ({ kind, prefix })),
      ),
    );
    parsedPrefixes.set(settings, prefixes);
  }
  const words = [invocation.program, ...invocation.args];
  const starts = ({ program, args }: Invocation) =>
    [program, ...args].every((pattern, index) => fits(pattern, words[index]));
  return [...new Set(prefixes.filter(({ prefix }) => starts(prefix)).map(({ kind }) => kind))];
}

function fits(pattern: string, word: string | undefined): boolean {
  if (word === undefined) return false;
  return (
    pattern === word || (pattern.includes("*") && matchesAny([pattern.replaceAll("/", "|")], word.replaceAll("/", "|")))
  );
}
