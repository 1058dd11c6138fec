import { build, typecheck } from "../proofs.ts";
import { progress } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const javac: Tool = {
  name: "javac",
  ecosystem: "jvm",
  programs: "javac kotlinc scalac",
  valueOptions: "-d -cp -classpath --class-path -sourcepath --module-path -p --release -source -target -encoding",
  checks: (call) => [
    build(call.targets(), { silentOnSuccess: true }),
    typecheck(call.targets(), { silentOnSuccess: true }),
  ],
  readers: [
    {
      kind: "build",
      rules: [
        progress(": error: ", /^\S+\.(?:java|kt|scala):\d+(?::\d+)?: error: /, "failed"),
        progress("e: file:", /^e: file:\S+\.kts?:\d+/, "failed"),
      ],
    },
  ],
};
