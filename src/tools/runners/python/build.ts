import { build } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const pythonBuild: Tool = {
  name: "python build",
  ecosystem: "python",
  programs: "build pyproject-build py_compile compileall",
  valueOptions: "-o --outdir -x -j",
  checks(call) {
    // `./build` is a project's own script, not the module.
    if (call.path.endsWith("/build")) return undefined;
    if (call.program.endsWith("build")) return [build()];
    return [build(call.targets(), { runner: call.program, implied: true, silentOnSuccess: true })];
  },
  readers: [
    {
      kind: "build",
      accumulates: true,
      rules: [
        total("Successfully built ", /^Successfully built \S+\.(?:whl|tar\.gz)\b/, "passed"),
        total("ERROR Backend ", /^ERROR Backend (?:subprocess exited|operation failed)/, "failed"),
      ],
    },
  ],
};
