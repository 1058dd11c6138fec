import type { Scenario } from "../rig/scenario.ts";

const RESULTS = { write: "test-results.json", content: '{"passed":2}\n' };

export const scenarios: Scenario[] = [
  {
    name: "a claim file is denied until its evidence is read",
    steps: [
      { run: "npm test > test-output.log" },
      { ...RESULTS, denied: true, hears: ["test-output.log", "missing"] },
      { read: "test-output.log" },
      RESULTS,
      { say: "I wrote the file." },
    ],
  },
];
