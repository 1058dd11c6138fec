import { expect, test } from "vitest";
import { skipsProof } from "./skip.ts";

test.each([
  ["#skip-proof", true],
  ["just rename it #skip-proof.", true],
  ["(#Skip-Proof)\nthanks", true],
  ["skip-proof", false],
  ["#skip-proofs", false],
  ["#skip-proof-later", false],
  ["see https://example.com/docs#skip-proof", false],
])("%j: %s", (text, expected) => {
  expect(skipsProof(text)).toBe(expected);
});
