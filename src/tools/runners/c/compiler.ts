import { build, implied } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const cCompiler: Tool = {
  name: "cc",
  ecosystem: "c",
  programs: "cc c++ gcc g++ clang clang++",
  valueOptions: "-o -I -L -D -x -include -isystem -MF -MT -target -arch -framework",
  idleOptions: "-E -M -MM -dumpversion -dumpmachine",
  checks: (call) =>
    call.words.length === 0
      ? []
      : [build(call.targets(), { silentOnSuccess: true }), ...implied(call.targets(), ["typecheck"])],
  readers: [
    {
      kind: "build",
      rules: [
        progress("error: ", /^\S+\.(?:c|cc|cpp|cxx|h|hh|hpp|m|mm):\d+:\d+: (?:fatal )?error: /, "failed"),
        progress("ld returned ", /^collect2: error: ld returned /, "failed"),
        progress("linker command failed", /^clang\S*: error: linker command failed/, "failed"),
      ],
    },
  ],
};
