import { parseArguments } from "../arguments.ts";
import { packageScript } from "../package-script.ts";
import type { TaskRunner } from "../task.ts";

export const lerna: TaskRunner = (args, cwd, files) => {
  const parsed = parseArguments(args, "--scope --ignore --concurrency --loglevel --npm-client");
  const [command, name, ...forwarded] = [...parsed.words, ...parsed.rest];
  if ((command !== "run" && command !== "exec") || name === undefined) return undefined;
  const filters = [...parsed.values("--scope"), ...parsed.values("--ignore").map((ignored) => `!${ignored}`)];
  const runs = command === "run" ? "script" : "program";
  return packageScript({ name, args: forwarded, cwd, filters, recursive: true, runs }, files);
};
