import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import { statsGate } from "./gate.ts";

const block = (found, processed, dropped, more = "agent: a") =>
  `\`\`\`wiki-stats\n${more}\nfound: ${found}\nprocessed: ${processed}\ndropped: ${dropped}\n\`\`\``;

async function said(message, type?) {
  const settings = { ...DEFAULT_SETTINGS, stats: { requiredFor: ["auditor"] } };
  const { findings } = await statsGate({ type: "stop", message, agent: type && { id: "a1", type } }, { settings });
  return findings.map(({ action, forUser }) => `${action} ${forUser}`).join("\n");
}

test.each([
  [block(9, 5, 2, ""), /^block .*agent is missing.*must equal.*dropped_reason is missing/],
  [block(1, 2, -1), /dropped must not be negative/],
  [block("{{N}}", 1.5, 0), /found must be a whole.*processed must be a whole/],
  [`${block(1, 1, 0)}\n${block(2, 1, 0).replace("wiki", "onus")}`, /block 2: found/],
  [block(2, 1, 0).replaceAll("\n", "\r\n  "), /must equal/],
  [block("9007199254740993", "9007199254740992", 0), /must equal/],
  ["## Stats\n- **Found:** 9\n- **Processed:** 5\n- **Dropped:** 0", /^warn .*must equal/],
  ["Done.", /^block .*onus-stats/, "auditor"],
  ["Done.", /^block .*onus-stats/, "wiki:auditor"],
  [`My counts: ${block(2, 1, 0)}`, /must equal/],
  [block(2, 1, 1, "agent: a\ndropped_reason: <why they were left out>"), /dropped_reason is missing/],
  ["## Stats\n```\nfound: 3\nprocessed: 1\ndropped: 0\n```", /^warn .*must equal/],
])("objects to %j", async (message, expected, type?) => {
  expect(await said(message, type)).toMatch(expected);
});

test.each([
  ["Done.", "other"],
  ["Done.", "code-auditor"],
  [`My counts: ${block(9, 1, 0)}`.replace(/^/gm, "> ")],
  [block(2, 1, 1, "agent: a\ndropped_reason: <script> tags in <body>")],
  ["## Stats\nNone.\n## Log\n```\nfound: 3\nprocessed: 1\n```"],
  [block(0, 0, 0), "auditor"],
  [block(3, 2, 1, "agent: a\ndropped_reason: too large\nfound: 7\nnote: x")],
  [`\`\`\`\`markdown\n${block(9, 1, 0)}\n\`\`\`\``],
  [block(9, 1, 0).replace(/^/gm, "> ")],
  [block(9, 1, 0).replace("wiki-stats", "verdict")],
  ["## Stats\nFound: 3 bugs\nLines: 40"],
  ["## Stats\nfound: 1,200 files, processed: 1200, dropped: 0\n## Next\nfound: 3"],
  ["## Stats\n| found | 3 |\n| processed | 2 |\n| dropped | 1 |\n| dropped_reason | binary |"],
])("is silent on %j", async (message, type?) => {
  expect(await said(message, type)).toBe("");
});
