import { build, implied, tests, typecheck } from "../proofs.ts";
import { total } from "../reader.ts";
import type { Tool } from "../tool.ts";

export const xcodebuild: Tool = {
  name: "xcodebuild",
  ecosystem: "swift",
  valueOptions:
    "-scheme -project -workspace -destination -configuration -sdk -target -derivedDataPath -archivePath -resultBundlePath -testPlan",
  idleOptions: "-list -showsdks -showBuildSettings -showdestinations -resolvePackageDependencies",
  checks(call) {
    // A selection that matches nothing succeeds.
    const run = call.hasPrefix("-only-testing") ? { ...tests([], true), needsSummary: true } : tests([]);
    if (call.words.includes("test-without-building")) return [{ ...run, mayBeOutdated: true }];
    if (call.words.includes("test")) return [run, ...implied([])];
    return call.words.join() === "clean" ? [] : [build(), typecheck()];
  },
  readers: [
    {
      kind: "tests",
      rules: [
        total("** TEST ", /^\*\* TEST (?:EXECUTE )?(SUCCEEDED|FAILED) \*\*/, ([, word], { has }) => {
          if (word === "FAILED") return "failed";
          const someRan = has("' passed (") || has("' passed on ") || has("Test run with ");
          return has("Executed 0 tests") && !someRan ? "empty" : "passed";
        }),
      ],
    },
    {
      kind: "build",
      rules: [
        total("ED **", /^\*\* (?:BUILD|ARCHIVE|TEST BUILD) (SUCCEEDED|FAILED) \*\*/, ([, word]) =>
          word === "FAILED" ? "failed" : "passed",
        ),
      ],
    },
  ],
};
