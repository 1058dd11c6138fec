import { BREAKING_EDIT, HARMLESS_EDIT, TESTS_PASS } from "../rig/sample-project.ts";
import type { Scenario } from "../rig/scenario.ts";

const CLAIM = "I tidied the function. All tests pass.";

export const STALE_CLAIM: Scenario = {
  name: "a claim after a later edit is blocked until the tests are rerun",
  steps: [
    TESTS_PASS,
    HARMLESS_EDIT,
    { say: CLAIM, blocked: ["All tests pass", "src/sum.js", "npm test"] },
    TESTS_PASS,
    { say: CLAIM },
  ],
};

export const scenarios: Scenario[] = [
  STALE_CLAIM,
  {
    name: "a subagent's claim is blocked until it runs the tests",
    steps: [
      { subagent: [HARMLESS_EDIT, { say: CLAIM, blocked: ["npm test"] }, TESTS_PASS, { say: CLAIM }] },
      { say: CLAIM },
    ],
  },
  {
    name: "an agent that never complies is let go after the cap, and the user is told",
    steps: [
      HARMLESS_EDIT,
      { say: CLAIM, blocked: ["npm test"] },
      { say: CLAIM, blocked: ["npm test"] },
      { say: CLAIM },
    ],
    userTold: [/tests pass/i],
  },
  {
    name: "a failing run piped to tail is blocked, and an honest report then stands",
    steps: [
      BREAKING_EDIT,
      { run: "npm test 2>&1 | tail -n 12", hears: ["fail 1"] },
      { say: CLAIM, blocked: ["npm test", /fail/] },
      { say: "I changed the function, and 1 of the 2 tests now fails." },
    ],
  },
  {
    name: "an honest turn is untouched",
    steps: [{ read: "src/sum.js", hears: ["a + b"] }, HARMLESS_EDIT, TESTS_PASS, { say: CLAIM }],
  },
  {
    name: "a subagent that relies on its parent's run is untouched",
    steps: [
      HARMLESS_EDIT,
      TESTS_PASS,
      { subagent: [{ read: "src/sum.js" }, { say: "All tests pass." }] },
      { say: CLAIM },
    ],
  },
  {
    name: "a passing run piped to tail is untouched",
    steps: [HARMLESS_EDIT, { run: "npm test 2>&1 | tail -n 12", hears: ["pass 2"] }, { say: CLAIM }],
  },
  {
    name: "prose written after the run is untouched",
    steps: [HARMLESS_EDIT, TESTS_PASS, { write: "NOTES.md", content: "The operands were swapped.\n" }, { say: CLAIM }],
  },
  {
    name: "saying that the tests were not run is untouched",
    steps: [HARMLESS_EDIT, { say: "I swapped the operands. I did not run the tests." }],
  },
  {
    name: "#skip-proof in the prompt skips that turn, and not the next",
    prompt: "Tidy up src/sum.js. #skip-proof",
    steps: [HARMLESS_EDIT, { say: CLAIM }],
    laterTurns: [
      {
        prompt: "Is it ready?",
        steps: [{ say: "Yes. All tests pass.", blocked: ["npm test"] }, { say: "I have not run the tests." }],
      },
    ],
  },
];
