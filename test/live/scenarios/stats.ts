import type { Scenario } from "../rig/scenario.ts";

const report = (processed: number) =>
  `\`\`\`onus-stats\nagent: auditor\nfound: 3\nprocessed: ${processed}\ndropped: 0\n\`\`\``;

export const scenarios: Scenario[] = [
  {
    name: "a funnel is blocked until it balances",
    steps: [{ say: report(2), blocked: ["must equal"] }, { say: report(3) }],
  },
  {
    name: "a subagent's funnel is blocked until it balances",
    steps: [{ subagent: [{ say: report(2), blocked: ["must equal"] }, { say: report(3) }] }, { say: "It reported." }],
  },
];
