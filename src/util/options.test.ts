import { expect, test } from "vitest";
import { readArguments, readOptions } from "./options.ts";

test.each([
  ["bundled", "-xvC dir a", "-x -v -C:dir", "a", ""],
  ["bundled", "-Cdir --jobs=2 - -- -x", "-C:dir --jobs:2", "-", "-x"],
  ["whole", "-race -count=1 -C dir a", "-race -count:1 -C:dir", "a", ""],
  ["whole", "-Cdir -", "-Cdir", "-", ""],
  ["attached", "-Cdir -race - a -- b", "-C:dir -race -", "a", "b"],
  ["attached", "a -C", "-C", "a", ""],
])("%s: %s", (dialect, line, options, operands, rest) => {
  const read = readArguments(line.split(" "), dialect, "-C");
  const spelled = read.options.map(({ name, value }) => (value === undefined ? name : `${name}:${value}`));
  expect([spelled, read.operands, read.rest].map((words) => words.join(" "))).toEqual([options, operands, rest]);
});

test("a launcher's options end at its program", () => {
  const read = readOptions(["-k", "1", "30", "jest", "-k", "2"], "-k", 1);
  expect([read.values("-k"), read.operands]).toEqual([["1"], ["30", "jest", "-k", "2"]]);
});
