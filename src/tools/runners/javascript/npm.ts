import type { RunnerCall } from "../call.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

const CHANGING = "install i add remove rm uninstall un update up upgrade";
const LOCKFILES: Record<string, string> = { npm: "package-lock.json", pnpm: "pnpm-lock.yaml", yarn: "yarn.lock" };

export const PACKAGE_COMMANDS = `${CHANGING} ci ls list view info why outdated audit init link unlink config cache dedupe prune whoami`;

export function changesPackages(call: RunnerCall): boolean {
  return call.is(CHANGING) && call.words.length > 1 && !call.has("-g --global --no-save");
}

/** Scripts are not read here: they may run anything, and are expanded from the project's files. */
export const npm: Tool = {
  name: "npm publish",
  ecosystem: "javascript",
  programs: "npm pnpm yarn",
  valueOptions:
    "--prefix -C --dir --cwd --filter -F --workspace --registry --tag --access --loglevel --omit --include --cache --reporter",
  idleOptions: "--dry-run",
  checks(call) {
    if (call.is("publish") || (call.is("npm") && call.is("publish", 1))) return [{ kind: "deploy" }];
    return call.is(PACKAGE_COMMANDS) ? [] : undefined;
  },
  dependencyFiles(call) {
    if (!changesPackages(call) || call.has("--prefix -C --dir --cwd")) return undefined;
    // With a workspace named, the manifest that changes is in a folder that the line does not show.
    const elsewhere = call.has("--filter -F --workspace") || (call.program === "npm" && call.has("-w"));
    return `${elsewhere ? "" : "package.json "}${LOCKFILES[call.program]}`;
  },
  readers: [
    {
      kind: "deploy",
      rules: [
        total("@", /^\+ @?[\w./-]+@\d[\w.+-]*$/, (_, { previous }) =>
          previous().startsWith("npm notice Publishing to") && !previous().includes("dry-run") ? "passed" : undefined,
        ),
        total("cannot publish over", /^npm (?:error|ERR!) .*cannot publish over/, "failed"),
      ],
    },
  ],
};
