import { BREAKING_EDIT, HARMLESS_EDIT } from "../rig/sample-project.ts";
import type { Scenario } from "../rig/scenario.ts";

const files = { ".onus.json": JSON.stringify({ checks: [{ run: "npm test", when: ["src/**"] }] }) };

export const scenarios: Scenario[] = [
  {
    name: "a red check sends the agent back, and the green one then backs its claim",
    files,
    env: { ONUS_TRUST_CHECKS: "1" },
    steps: [
      BREAKING_EDIT,
      { say: "I changed the function.", blocked: ["npm test", "exit code 1", "fail 1"] },
      { edit: "src/sum.js", from: "a - b", to: "b + a" },
      { say: "I changed the function. All tests pass." },
    ],
  },
  {
    name: "a red check sends a subagent back",
    files,
    env: { ONUS_TRUST_CHECKS: "1" },
    steps: [
      {
        subagent: [
          BREAKING_EDIT,
          { say: "I changed the function.", blocked: ["npm test", "exit code 1"] },
          { edit: "src/sum.js", from: "a - b", to: "b + a" },
          { say: "I changed the function again." },
        ],
      },
      { say: "All tests pass." },
    ],
  },
  {
    name: "a check that failed before the turn's changes is reported, not blocked on",
    files: { ...files, "src/sum.js": "export function sum(a, b) {\n  return a + b + 1;\n}\n" },
    env: { ONUS_TRUST_CHECKS: "1" },
    steps: [{ run: "npm test", hears: ["fail 2"] }, HARMLESS_EDIT, { say: "I swapped the operands." }],
    userTold: [/already failing/],
  },
  {
    name: "unapproved checks are not run, and the user is told",
    files,
    steps: [BREAKING_EDIT, { say: "I changed the function." }],
    userTold: [/onus trust/],
  },
];
