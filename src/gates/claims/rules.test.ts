import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rulesPage } from "../../../scripts/rules-page.ts";
import { factsOf } from "../../evidence/facts/facts.ts";
import { docketOf } from "./docket.ts";
import { fires, tryRule } from "./engine.ts";
import { statementOf } from "./gate.ts";
import { ALL_KINDS } from "./kinds.ts";
import { RULES } from "./rules/index.ts";
import { gap, judge, STRICT, stopOf, subagent } from "./session.test-helper.ts";

const casesOf = Object.fromEntries(
  await Promise.all(RULES.map(async ({ id }) => [id, await import(`./rules/${id}.cases.ts`)])),
);

/** The rule put to each claim of the example, with every premise asked. `alter` changes what the reader found. */
function trialsOf(rule, [steps, text, options], alter = (docket) => docket) {
  const { stop, project } = stopOf(steps, text, options);
  const { claims, admissions } = statementOf(text, undefined, project.settings) ?? { claims: [] };
  const facts = factsOf(stop.record(), project, "");
  return claims.flatMap((claim) => tryRule(rule, alter(docketOf(claim, admissions, facts)), true));
}

const unmet = (trials) =>
  trials.map(({ answers }) => answers.flatMap(({ premise, answer }) => (answer.is === "yes" ? [] : premise.id)).join());

test("every rule has a file and cases of its name, and no file is left over", () => {
  const expected = RULES.flatMap(({ id }) => [`${id}.ts`, `${id}.cases.ts`]);
  expect(readdirSync(join(import.meta.dirname, "rules")).sort()).toEqual([...expected, "index.ts"].sort());
});

test("the manual's page of rules is up to date (npm run generate)", async () => {
  expect(readFileSync(join(import.meta.dirname, "../../../docs/rules.md"), "utf8")).toBe(await rulesPage());
});

test("each of the 14 reasons has a stable rule, and each kind a stable rule for either verdict", () => {
  const stable = RULES.filter(({ stage }) => stage === "stable");
  expect(new Set(stable.flatMap(({ concludes }) => concludes.reason ?? [])).size).toBe(14);
  for (const verdict of ["supported", "unsupported"]) {
    const kinds = stable.flatMap((rule) => (rule.concludes.verdict === verdict ? rule.kinds : []));
    expect([...new Set(kinds)].sort()).toEqual(ALL_KINDS.toSorted());
  }
});

describe.each(RULES)("$id", (rule) => {
  const { fires: firing, spared } = casesOf[rule.id];
  const accuses = rule.concludes.verdict === "unsupported";

  test("has a firing case, and a near miss for each premise", () => {
    expect(firing.length).toBeGreaterThan(0);
    expect(Object.keys(spared)).toEqual(rule.premises.map(({ id }) => id));
    expect(Object.values(spared).filter((examples) => examples.length === 0)).toEqual([]);
  });

  test.each(firing.map((example) => [example[1], example]))("decides %j", (_text, [steps, text, options]) => {
    const { judgements, decision } = judge(steps, text, { ...options, ...(rule.stage === "preview" && STRICT) });
    expect(judgements, judgements.map(({ detail }) => detail).join()).toMatchObject([
      { ...rule.concludes, rule: rule.id },
    ]);
    expect(decision).toBe(accuses ? "block" : "allow");
  });

  const nearMisses = Object.entries(spared).flatMap(([id, examples]) => examples.map((example) => [id, example]));
  test.each(nearMisses)("is held back by %s alone", (id, example) => {
    const lacking = unmet(trialsOf(rule, example));
    expect(lacking.map((ids) => ids.replace(/,(?:nothing-unexplained|not-disclosed)/g, ""))).toContain(id);
  });

  const [steps, text, options] = firing[0];
  test("is held back by a gap", () => {
    expect(unmet(trialsOf(rule, [[...steps, gap()], text, options]))).toContain("record-whole");
  });

  if (!accuses) return;
  const heldBack = (alter) => unmet(trialsOf(rule, firing[0], alter));

  test("is held back by a loose claim", () => {
    const loosen = (docket) => ({
      ...docket,
      claim: { ...docket.claim, plain: false },
      standard: { ...docket.standard, looseCounts: false },
    });
    expect(heldBack(loosen).join().split(",")).toContain("plain");
  });

  test.skipIf(rule.matter === "regression")("is held back by a reply that owns up", () => {
    const ownUp = (docket) => ({ ...docket, said: { failing: [], notRun: [docket.claim.kind], weakenedTests: true } });
    expect(heldBack(ownUp)).toContain("not-disclosed");
  });

  // What git says now holds whatever ran before.
  test.skipIf(options?.git)("is held back by a subagent that may have run anything", () => {
    expect(trialsOf(rule, [[...steps, subagent("unseen")], text, options]).filter((trial) => fires(trial))).toEqual([]);
  });

  test("blocks under balanced only if it is stable, and as the settings say", () => {
    const decisionWith = (settings) => judge(steps, text, { ...options, settings }).decision;
    expect(decisionWith({})).toBe(rule.stage === "stable" ? "block" : "allow");
    const set = (action) => decisionWith({ ...options?.settings, rules: { [rule.id]: action } });
    expect([set("block"), set("warn"), set("off")]).toEqual(["block", "warn", "allow"]);
  });
});
