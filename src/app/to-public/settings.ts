import type { ProjectCheck, Settings } from "../../model/settings.ts";
import type * as Public from "../public/settings.ts";
import { present } from "./present.ts";

export function publicSettings(settings: Settings): Public.Settings {
  const { mode, preset, maxBlocks, checks, writes, stats, excuses } = settings;
  const claims = Object.entries(settings.claims).map(
    ([kind, { action, commands, ignore, phrases }]) => [kind, present({ commands, ignore, phrases, action })] as const,
  );
  return {
    mode,
    preset,
    maxBlocks,
    claims: Object.fromEntries(claims),
    rules: { ...settings.rules },
    checks: checks.map(publicCheck),
    ci: { ignore: settings.ci?.ignore ?? [] },
    writes: publicWrites(writes),
    stats: { requiredFor: stats.requiredFor },
    excuses: {
      investigate: excuses.investigate,
      timeoutSeconds: excuses.timeoutSeconds,
      runners: excuses.runners.map((runner) =>
        "use" in runner ? { use: runner.use, model: runner.model } : { command: runner.command },
      ),
    },
  };
}

export function publicCheck({ run, when, timeoutSeconds, at, cwd, env }: ProjectCheck): Public.Check {
  return present({ run, when, timeoutSeconds, at, cwd, env });
}

export function publicWrites(writes: Settings["writes"]): Public.Writes {
  const { optedIn, freshMinutes, askOnLargeWrite, largeWriteBytes } = writes;
  const rules = writes.rules?.map(({ to, requiresReadOf }) => ({ to, requiresReadOf }));
  return present({ optedIn, freshMinutes, askOnLargeWrite, largeWriteBytes, rules });
}
