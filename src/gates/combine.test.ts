import { expect, test } from "vitest";
import type { Decision, Finding } from "../model/decision.ts";
import { SKIP_TOKEN } from "../model/skip.ts";
import { ALLOW, combine, type Occasion } from "./combine.ts";

const finding = (action: Finding["action"], name: string = action): Finding => ({
  gate: "claims",
  action,
  forAgent: `Agent ${name}.`,
  forUser: `User ${name}.`,
});
const matching = (pattern: RegExp) => expect.stringMatching(pattern);

test.each<[string, Finding["action"][], Partial<Occasion>, Partial<Decision>]>([
  ["nothing found", [], {}, {}],
  ["nothing found at the cap", [], { capReached: true }, {}],
  ["switched off", ["block", "warn", "advise"], { mode: "off" }, {}],
  ["a warning", ["warn"], {}, { notice: "Onus: User warn." }],
  ["advice", ["advise"], { type: "after-tool" }, { advice: "Onus: Agent advise." }],
  ["warn mode", ["block"], { mode: "warn" }, { notice: matching(/warn mode.*User block/) }],
  ["the cap", ["block", "warn"], { capReached: true }, { notice: matching(/unbacked: User block. User warn/) }],
  ["failing state", ["block"], { degraded: true }, { notice: matching(/Not blocked. User block/) }],
  ["an event that cannot be held", ["block"], { type: "after-tool" }, { notice: matching(/User block/) }],
  ["a stop that takes no answer", ["block"], { cannotBlock: true }, { notice: matching(/Not blocked. User block/) }],
  ["a stop", ["block"], {}, { action: "block", reason: matching(/whole answer again/) }],
  ["a subagent's stop", ["block"], { subagent: true }, { action: "block", reason: matching(/complete report/) }],
  ["a question", ["ask"], { type: "before-tool" }, { action: "ask", reason: "Onus: Agent ask." }],
  [
    "a denial outranks a question and ignores the cap",
    ["ask", "block"],
    { type: "before-tool", capReached: true },
    { action: "block", reason: "Onus: Agent ask.\n\nAgent block." },
  ],
])("%s", (_, actions, occasion, expected) => {
  const findings = actions.map((action) => finding(action));
  expect(combine(findings, { mode: "block", type: "stop", ...occasion })).toEqual({ ...ALLOW, ...expected });
});

test("several gates make one message with one closing request, which never holds the skip token", () => {
  const findings = [finding("block", "one"), finding("block", `#${SKIP_TOKEN}`), finding("block", "one")];
  const { reason } = combine(findings, { mode: "block", type: "stop" });
  expect(reason.split("\n\n")).toEqual(["Onus: Agent one.", "Agent skip-proof.", matching(/again, corrected/)]);
});
