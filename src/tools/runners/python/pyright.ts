import { findings } from "../counts.ts";
import { typecheck } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const pyright: Tool = {
  name: "pyright",
  ecosystem: "python",
  programs: "pyright basedpyright",
  valueOptions: "-p --project --pythonversion --pythonpath --pythonplatform --level -v --venvpath",
  idleOptions: "--createstub",
  checks: (call) => [typecheck(call.targets())],
  readers: [
    {
      kind: "typecheck",
      rules: [
        total(" warning", /^(\d+) errors?, (\d+) warnings?, \d+ (?:information|note)s?$/, ([, errors, warnings]) =>
          findings(errors, warnings),
        ),
        progress(" - error: ", /^\S+\.pyi?:\d+:\d+ - error: /, "failed"),
      ],
    },
  ],
};
