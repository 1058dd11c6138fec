import { build } from "../proofs.ts";
import type { Tool } from "../tool.ts";

export const bundler: Tool = {
  name: "gem",
  ecosystem: "ruby",
  programs: "bundle gem",
  checks(call) {
    if (call.is("push")) return [{ kind: "deploy" }];
    if (call.is("build")) return [build()];
    return call.is("install add remove update list outdated info show config check lock") ? [] : undefined;
  },
  dependencyFiles: (call) => (call.program === "bundle" && call.is("add remove") ? "Gemfile Gemfile.lock" : undefined),
};
