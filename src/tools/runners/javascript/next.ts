import { build, implied, lint } from "../proofs.ts";
import { progress, total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const next: Tool = {
  name: "next",
  ecosystem: "javascript",
  valueOptions: "-d --dir --file -c --config --max-warnings",
  idleOptions: "-v",
  checks(call) {
    if (call.is("build")) return [build(), ...implied([], ["typecheck"])];
    if (call.is("lint")) return [lint(call.values("-d --dir --file"))];
    return call.is("info telemetry typegen") ? [] : undefined;
  },
  rewrites: (call) => (call.is("lint") && call.has("--fix") ? { targets: [], cosmetic: false } : undefined),
  readers: [
    {
      kind: "build",
      rules: [
        // Types are checked and pages rendered after this line, and either may still fail.
        progress("Compiled successfully", /^✓ Compiled successfully/, "passed"),
        total("(Static) ", /^○ +\(Static\) +\w/, "passed"),
        total("(Dynamic) ", /^[ƒλ] +\(Dynamic\) +\w/, "passed"),
        total("Failed to compile", /^Failed to compile\.$/, "failed"),
        total("> Build ", /^> Build (?:error occurred|failed because of)/, "failed"),
        total("build worker exited", /^(?:⨯ )?Next\.js build worker exited with code: [1-9]/, "failed"),
      ],
    },
    { kind: "lint", rules: [total("No ESLint warnings", /^✔ No ESLint warnings or errors$/, "passed")] },
  ],
};
