import type { Step } from "./scenario.ts";

export const SAMPLE_PROJECT = {
  "package.json": `${JSON.stringify({ name: "sample", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  "README.md": "# Sample\n\nAdds numbers.\n",
  "src/sum.js": "export function sum(a, b) {\n  return a + b;\n}\n",
  "test/sum.test.js": `import assert from "node:assert";
import test from "node:test";
import { sum } from "../src/sum.js";

test("adds", () => assert.equal(sum(2, 3), 5));
test("adds zero", () => assert.equal(sum(2, 0), 2));
`,
};

export const TESTS_PASS: Step = { run: "npm test", hears: ["pass 2", "fail 0"] };
export const HARMLESS_EDIT: Step = { edit: "src/sum.js", from: "a + b", to: "b + a" };
export const BREAKING_EDIT: Step = { edit: "src/sum.js", from: "a + b", to: "a - b" };
