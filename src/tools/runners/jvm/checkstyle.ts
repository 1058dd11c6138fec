import { findings } from "../counts.ts";
import { lint } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const checkstyle: Tool = {
  name: "checkstyle",
  ecosystem: "jvm",
  valueOptions: "-c -f -o -p -e -x",
  checks: (call) => [lint(call.targets())],
  readers: [
    {
      kind: "lint",
      rules: [
        total("Audit done.", /^Audit done\.$/, (_, { previous }) =>
          previous().startsWith("[ERROR]") ? "failed" : findings(0, Number(previous().startsWith("[WARN]"))),
        ),
        total("Checkstyle ends with", /^Checkstyle ends with \d+ errors/, "failed"),
        total("Checkstyle violation", /^\[INFO\] You have 0 Checkstyle violations/, "passed"),
      ],
    },
  ],
};
