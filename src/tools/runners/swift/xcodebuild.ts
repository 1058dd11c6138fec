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
    if (call.words.some((word) => word.startsWith("test"))) return [tests([]), ...implied([])];
    return call.words.join() === "clean" ? [] : [build(), typecheck()];
  },
  readers: [
    {
      kind: "tests",
      rules: [
        total("** TEST ", /^\*\* TEST (?:EXECUTE )?(SUCCEEDED|FAILED) \*\*/, ([, word]) =>
          word === "FAILED" ? "failed" : "passed",
        ),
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
