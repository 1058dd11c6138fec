import { build, lint, typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";
import { JEST_VALUE_OPTIONS, jestRun } from "./jest.ts";

/** Front ends whose `build`, `test` and `lint` hand over to tools that have readers of their own. */
export const frameworks: Tool = {
  name: "framework",
  ecosystem: "javascript",
  programs:
    "ng nest nuxt nuxi astro react-scripts craco vue-cli-service remix react-router gatsby docusaurus parcel rsbuild",
  valueOptions: `${JEST_VALUE_OPTIONS} --configuration --browsers --include`,
  checks(call) {
    const runner = call.program;
    if (call.is("build generate") && !(call.is("generate") && !runner.startsWith("nux")))
      return [build([], { runner })];
    if (call.is("test test:unit")) return [{ ...jestRun(call, 1), runner }];
    if (call.is("lint")) return [lint([], { runner })];
    return call.is("check typecheck") ? [typecheck([], { runner })] : undefined;
  },
  readers: [
    {
      kind: "tests",
      runner: "karma",
      rules: [
        total("TOTAL: ", /^TOTAL: (?:(\d+) FAILED, )?(\d+) SUCCESS$/, ([, failed, passed]) => ({
          passed: Number(passed),
          failed: Number(failed ?? 0),
        })),
      ],
    },
    {
      kind: "build",
      runner: "ng",
      rules: [
        total("Application bundle generation ", /^Application bundle generation (complete|failed)\./, ([, word]) =>
          word === "failed" ? "failed" : "passed",
        ),
      ],
    },
    { kind: "build", runner: "astro", rules: [total("[build] Complete!", /^[\d:]+ \[build\] Complete!$/, "passed")] },
  ],
};
