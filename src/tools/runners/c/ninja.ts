import { build, implied, tests } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const ninja: Tool = {
  name: "ninja",
  ecosystem: "c",
  programs: "ninja meson",
  valueOptions: "-C -j -k -f -t --suite",
  idleOptions: "-n -t --list",
  checks(call) {
    if (call.is("test check")) return [tests([], call.words.length > 1), ...implied([])];
    const builds = call.program === "meson" ? call.is("compile install") : !call.is("clean");
    return builds ? [build(), ...implied([], ["typecheck"])] : [];
  },
  readers: [
    {
      kind: "build",
      rules: [
        total("ninja: ", /^ninja: (?:(no work to do)|build stopped|error)/, ([, idle]) => ({
          outcome: idle ? "passed" : "failed",
          alsoFrom: ["cmake"],
        })),
        progress("] Linking ", /^\[(\d+)\/\1\] Linking /, () => ({ outcome: "passed", alsoFrom: ["cmake"] })),
      ],
    },
  ],
};
