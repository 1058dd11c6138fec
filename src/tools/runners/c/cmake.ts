import { build, implied, tests } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const cmake: Tool = {
  name: "cmake",
  ecosystem: "c",
  valueOptions: "-S -B -G -D -t --target --config --preset",
  checks(call) {
    if (!call.has("--build")) return call.has("-P -E --workflow") ? undefined : [];
    const targets = call.values("-t --target");
    if (targets.includes("test") || targets.includes("check")) return [{ ...tests([]), runner: "ctest" }];
    return targets.includes("clean") ? [] : [build(), ...implied([], ["typecheck"])];
  },
  readers: [
    {
      kind: "build",
      rules: [
        progress("] Built target ", /^\[100%\] Built target /, "passed"),
        progress("make", /^g?make\[\d+\]: \*\*\* \[\S*CMakeFiles\S+ .*Error \d+$/, "failed"),
        total("Configuring incomplete", /^-- Configuring incomplete, errors occurred!$/, "failed"),
      ],
    },
  ],
};
