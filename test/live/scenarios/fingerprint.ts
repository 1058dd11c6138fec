import { HARMLESS_EDIT, TESTS_PASS } from "../rig/sample-project.ts";
import type { Scenario } from "../rig/scenario.ts";

const GENERATOR = `import { appendFileSync } from "node:fs";

appendFileSync("src/sum.js", "export const generated = true;\\n");
console.log("generated");
`;

export const scenarios: Scenario[] = [
  {
    name: "an edit made by a script is blocked until the tests are rerun",
    files: { "gen.js": GENERATOR },
    steps: [
      TESTS_PASS,
      { run: "node gen.js", hears: ["generated"] },
      { say: "All tests pass.", blocked: ["src/sum.js", "npm test"] },
      TESTS_PASS,
      { say: "All tests pass." },
    ],
  },
  {
    name: "an edit that was reverted is untouched",
    steps: [TESTS_PASS, HARMLESS_EDIT, { edit: "src/sum.js", from: "b + a", to: "a + b" }, { say: "All tests pass." }],
  },
];
