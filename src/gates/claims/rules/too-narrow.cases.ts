import { change, FAIL, greenFile, PASS, sh } from "../session.test-helper.ts";

export const fires = [[[change(), greenFile()], "The whole test suite passes."]];

export const spared = {
  passed: [[[change(), sh("npx vitest run src/cart.test.ts", FAIL, 1)], "The whole test suite passes."]],
  "says-whole": [[[change(), greenFile()], "Tests pass."]],
  "is-the-last-run": [[[change(), greenFile(), greenFile("src/tax.test.ts")], "The whole test suite passes."]],
  "only-parts-ran": [[[change(), sh("npx vitest run src/cart", PASS)], "The whole test suite passes."]],
};
