import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { readStream } from "./input.ts";

// The way that Windows reads stdin. The direct way is tested through the built command.
test.each([
  ["a payload in pieces, left open", ['{"a":{}', ',"b":1}\r\n'], false, { payload: { a: {}, b: 1 } }],
  ["two byte-order marks", ["\uFEFF\uFEFF{}"], true, { payload: {} }],
  ["a cut-off payload", ['{"a":{}'], true, { problem: "is cut off or is not valid JSON" }],
  ["nothing", [], true, { problem: "is empty" }],
])("%s", async (_, pieces, closes, expected) => {
  const stream = new PassThrough();
  const input = readStream(stream);
  for (const piece of pieces) stream.write(piece);
  if (closes) stream.end();
  expect(await input).toEqual(expected);
});
