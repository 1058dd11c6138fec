import fc from "fast-check";
import { expect, it } from "vitest";
import { fuzzing } from "../../../test/support/fuzz.ts";
import { plainText } from "./index.ts";

it.each([
  ["colours", "\x1b[1;32m2 passed\x1b[0m", "2 passed"],
  ["a character set", "a\x1b(B\x1b[mb", "ab"],
  ["a title", "\x1b]0;running\x07done", "done"],
  ["a link", "\x1b]8;;file:///a\x1b\\a.ts\x1b]8;;\x1b\\:1", "a.ts:1"],
  ["a title that was cut off", "\x1b]0;runn\n1 failed", "\n1 failed"],
  ["a progress bar", "10%\r50%\rdone\nnext", "done\nnext"],
  ["a return to the first column", "working\x1b[2K\x1b[1Gdone", "done"],
  ["a redrawn frame", "start\n0 passed\n\x1b[1A\x1b[K2 passed\n", "start\n2 passed\n"],
  ["a move above the first line", "a\n\x1b[9Ab", "b"],
  ["Windows line ends", "a\r\nb\r\r\n", "a\nb\n"],
  ["nothing from plain text", "[1m] 100%\n\tb", "[1m] 100%\n\tb"],
])("removes %s", (_, output, expected) => {
  expect(plainText(output)).toBe(expected);
});

it("leaves no escape or carriage return", () => {
  const piece = fc.constantFrom("\x1b", "[", "]", "1", "A", "G", "m", "\r", "\n", "\x07", "a");
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const text = plainText(pieces.join(""));
      return !text.includes("\x1b") && !text.includes("\r");
    }),
    fuzzing(100),
  );
});
