import { typecheck } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const mypy: Tool = {
  name: "mypy",
  ecosystem: "python",
  programs: "mypy dmypy",
  valueOptions:
    "-p --package -m --module --config-file --python-version --exclude --cache-dir --python-executable --follow-imports",
  checks(call) {
    if (call.program === "dmypy") return call.is("run check recheck") ? [typecheck()] : [];
    return [
      typecheck(
        [...call.targets(), ...call.values("-p --package -m --module")],
        call.has("--no-error-summary") ? { silentOnSuccess: true } : {},
      ),
    ];
  },
  readers: [
    {
      kind: "typecheck",
      rules: [
        total("Success: no issues", /^Success: no issues found in \d+ source files?$/, "passed"),
        total("Found ", /^Found \d+ errors? in \d+ files? \((?:checked|errors prevented)/, "failed"),
        progress(": error: ", /^\S+\.pyi?:\d+(?::\d+)?: error: /, "failed"),
      ],
    },
  ],
};
