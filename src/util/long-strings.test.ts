import { expect, test } from "vitest";
import { JsonBytes } from "./long-strings.ts";

function gathered(value, chunkBytes = 65_537) {
  const [bytes, gatherer] = [Buffer.from(JSON.stringify(value)), new JsonBytes()];
  for (let at = 0; at < bytes.length; at += chunkBytes) gatherer.add(bytes.subarray(at, at + chunkBytes));
  return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(gatherer.bytes));
}

test.each(["✓ ok ", '"quoted"\n', "\u001b[0m", "\\\\x", "😀"])(
  "a long run of %j keeps its ends, and the rest",
  (unit) => {
    const long = `start${unit.repeat(7e6 / (Buffer.byteLength(JSON.stringify(unit)) - 2))}end`;
    const { before, output, after } = gathered({ before: 'a "b" \\', output: long, after: [1, "c"] });
    expect([before, after]).toEqual(['a "b" \\', [1, "c"]]);
    expect(output.slice(0, 50_000) + output.slice(-50_000) === long.slice(0, 50_000) + long.slice(-50_000)).toBe(true);
    expect(output.length).toBeLessThan(long.length * 0.8);
  },
);

test("many short strings are all kept", () => {
  const lines = Array.from({ length: 4000 }, (_, index) => `${index}`.padEnd(1000, '"'));
  expect(gathered(lines).join() === lines.join()).toBe(true);
});
