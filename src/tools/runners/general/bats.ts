import { tests } from "../proofs.ts";
import type { Tool } from "../tool.ts";

export const bats: Tool = {
  name: "bats",
  ecosystem: "shell",
  valueOptions: "-f --filter --filter-tags -F --formatter -j --jobs -o --output",
  idleOptions: "-v -c --count",
  // Through a pipe it prints TAP, and on a terminal counts worded as ExUnit's.
  checks: (call) => [tests(call.targets(), call.has("-f --filter --filter-tags"))],
};
