import { expect, test } from "vitest";
import { clip, decodeText, oneLine, printable } from "./text.ts";

test.each([
  ["abc", 3, "abc"],
  ["abcd", 3, "ab…"],
  ["a😀b", 3, "a…"],
  ["😀bc", 3, "😀…"],
  ["ab", 0, ""],
])("clip(%j, %i)", (text, max, clipped) => expect(clip(text, max)).toBe(clipped));

test("oneLine folds white space", () => expect(oneLine(" a\r\n\t b\n")).toBe("a b"));

test.each([
  ["\u001b[2Ja\rb\u202e\u009b", "\\u001b[2Ja\\u000db\\u202e\\u009b"],
  ["né 日本 😀\tx\r\ny", "né 日本 😀\tx\ny"],
])("printable(%j)", (text, shown) => expect(printable(text)).toBe(shown));

test.each([
  ["UTF-8", Buffer.from("{é}")],
  ["three marks", Buffer.from("\ufeff\ufeff\ufeff{é}")],
  ["UTF-16 LE", Buffer.from("\ufeff\ufeff{é}", "utf16le")],
  ["UTF-16 BE", Buffer.from("\ufeff{é}", "utf16le").swap16()],
  ["unmarked UTF-16", Buffer.from("{é}", "utf16le")],
])("decodeText reads %s", (_, bytes) => expect(decodeText(bytes)).toBe("{é}"));
