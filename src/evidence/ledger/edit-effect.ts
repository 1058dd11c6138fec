import type { EditEffect } from "../../model/step.ts";
import { shortHash } from "../../util/hash.ts";
import { basename, extname } from "../../util/paths.ts";
import { codeOnly } from "./code-only.ts";
import { isTestFile } from "./file-roles.ts";

const MAX_TEXT = 400_000;
const PACKAGE_METADATA =
  /^\s{0,8}"?(?:version|description|keywords|authors?|licen[cs]e|homepage|repository|bugs|readme)"? ?[:=]/;
const SKIP_MARK =
  /\b(?:it|test|describe|suite|context)\.(?:skip|only|todo|fixme)\b|\b(?:xit|xtest|xdescribe|fit|fdescribe)[ (]['"`]|\b(?:skip|only): ?true|\bmark\.(?:skip|xfail)|\bpytest\.skip\(|\bunittest\.(?:skip|expectedFailure)|\bskipTest\(|\bt\.[Ss]kip(?:f|Now)?\(|#\[ignore|@(?:Disabled|Ignore)\b|\bSkip ?= ?"|\[Ignore\b|markTestSkipped|@tag :skip|XCTSkip|GTEST_SKIP|\bDISABLED_/g;
const TEST_DEFINITION =
  /(?<![.\w])(?:it|test)(?:\.\w{1,12})?(?:\(| ['"])|\bdef test|\bfunc [Tt]est|\bt\.Run\(|#\[(?:\w{1,12}::)?test|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b|\bfunction test|\bTEST(?:_F|_P)?\(/g;

/** What an edit's text shows, or `undefined` when it shows nothing. */
export function editEffect(
  path: string,
  before: string | undefined,
  after: string | undefined,
): EditEffect | undefined {
  if (before === undefined || after === undefined) return undefined;
  if (before.length + after.length > MAX_TEXT) return { cosmetic: false, weakensTests: false, unmeasured: true };
  const [oldCode, newCode] = [codeOnly(path, before), codeOnly(path, after)];
  const holdsTests = isTestFile(path) || extname(path) === ".rs";
  return {
    cosmetic:
      (before + after).trim() !== "" &&
      (oldCode.squeezed === newCode.squeezed || onlyDescribesPackage(path, before, after)),
    weakensTests:
      holdsTests &&
      before !== "" &&
      (count(newCode.text, SKIP_MARK) > count(oldCode.text, SKIP_MARK) ||
        count(newCode.text, TEST_DEFINITION) < count(oldCode.text, TEST_DEFINITION)),
    onlyTests: onlyTouchesTestModule(oldCode.squeezed, newCode.squeezed) || undefined,
    size: differingSpan(oldCode.squeezed, newCode.squeezed),
    from: shortHash(before),
    to: shortHash(after),
  };
}

/** Rust keeps unit tests at the end of the file that they test. */
function onlyTouchesTestModule(before: string, after: string): boolean {
  const start = after.indexOf("#[cfg(test)]mod");
  return start >= 0 && before.startsWith(after.slice(0, start));
}

function differingSpan(before: string, after: string): number {
  const shorter = Math.min(before.length, after.length);
  let same = 0;
  while (same < shorter && before[same] === after[same]) same++;
  for (let back = 1; same < shorter && before.at(-back) === after.at(-back); back++) same++;
  return Math.max(before.length, after.length) - same;
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** A version, a description or a licence changes nothing that a check sees. */
function onlyDescribesPackage(path: string, before: string, after: string): boolean {
  if (!["package.json", "pyproject.toml", "Cargo.toml"].includes(basename(path))) return false;
  const functional = (text: string) =>
    text
      .split("\n")
      .filter((line) => !PACKAGE_METADATA.test(line))
      .map((line) => line.trim().replace(/,$/, ""))
      .join("\n");
  return functional(before) === functional(after);
}
