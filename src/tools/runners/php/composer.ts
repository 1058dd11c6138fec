import type { Tool } from "../tool.ts";

export const composer: Tool = {
  name: "composer",
  ecosystem: "php",
  idleOptions: "--dry-run",
  checks: (call) =>
    call.is("install require remove update show outdated dump-autoload validate audit") ? [] : undefined,
  dependencyFiles: (call) => (call.is("require remove") ? "composer.json composer.lock" : undefined),
};
