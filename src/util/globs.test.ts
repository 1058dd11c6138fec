import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { fuzzing } from "../../test/support/fuzz.ts";
import { matchesAny } from "./globs.ts";

test.each([
  [["*.md"], "docs/a.md", true],
  [["src/**"], "src/.hidden/a.ts", true],
  [["fixtures"], "test/fixtures/a.json", true],
  [["test/fixtures/"], "test/fixtures/a.json", true],
  [["./src/*.{ts,tsx}"], "src/a.tsx", true],
  [["{src,lib}/**/*.[jt]s"], "lib/a.js", true],
  [["app/[id]/page.tsx"], "app/[id]/page.tsx", true],
  [["!*.md"], "a.ts", true],
  [["a{b"], "a{b", true],
  [["src/**", "!*.md"], "src/a.md", false],
  [["src/*.ts"], "src/deep/a.ts", false],
  [["src/**"], "lib/src/a.ts", false],
  [["/a.ts"], "src/a.ts", false],
  [["test-output.log"], "old-test-output.log", false],
  [["src"], "srcs/a.ts", false],
  [["[!a].ts"], "a.ts", false],
  [[], "a.ts", false],
  [[`${"*a".repeat(200)}b`], "a".repeat(2000), false],
  [[`${"{a,a}".repeat(200)}b`], "a".repeat(200), false],
])("row %#", (globs, path, matched) => expect(matchesAny(globs, path)).toBe(matched));

test("agrees with picomatch on a path or one of its folders", () => {
  const segment = fc.constantFrom("a", "b", "*", "**", "?", "a*", "*.b", "[ab]", "[^a]", "{a,b}", "{a,.a}*");
  const globs = fc.array(segment, { minLength: 2, maxLength: 4 }).filter((parts) => parts.at(-1) !== "**");
  const paths = fc.array(fc.constantFrom("a", "b", "ab", ".a", "a.b"), { minLength: 1, maxLength: 5 });
  const agrees = fc.property(globs, paths, (glob, path) => {
    const isMatch = picomatch(glob.join("/"), { dot: true });
    const expected = path.some((_, index) => isMatch(path.slice(0, index + 1).join("/")));
    expect(matchesAny([glob.join("/")], path.join("/"))).toBe(expected);
  });
  fc.assert(agrees, fuzzing(2000));
});
