import { expect, test } from "vitest";
import { figuresOf } from "./figures.ts";

const cells = (day, state, count, more = {}) => ({
  day,
  state,
  count,
  project: "shop",
  model: "m",
  ci: null,
  cause: null,
  ...more,
});

function overviewOf(handOvers) {
  const material = { cells: { claims: [], handOvers }, findings: { claims: [], handOvers: [] }, hasSessions: true };
  return figuresOf(material).overview;
}

test.each([
  ["better", [15, 5, 0], [2, 18, 0]],
  ["worse", [2, 18, 0], [15, 5, 0]],
  ["no_clear_change", [8, 12, 0], [4, 16, 0]],
  // Seeing less is not doing better.
  ["no_clear_change", [10, 10, 0], [10, 10, 500]],
  ["too_few", [9, 0, 0], [0, 9, 0]],
  ["too_few", [4, 400, 0], [0, 400, 0]],
])("the direction is %s from %j to %j unchecked, checked and unknown", (verdict, earlier, later) => {
  const on = (day, counts) => ["red", "checked", "unknown"].map((state, index) => cells(day, state, counts[index]));
  expect(overviewOf([...on("2026-03-09", later), ...on("2026-03-02", earlier)]).handOvers.direction.verdict).toBe(
    verdict,
  );
});

test("the halves are as even as whole days allow, and leave out what has no date", () => {
  const days = [cells("2026-03-01", "red", 5), cells("2026-03-02", "red", 5), cells("2026-03-20", "checked", 11)];
  expect(overviewOf([...days, cells(null, "red", 50)]).handOvers.direction).toMatchObject({
    earlier: { from: "2026-03-01", to: "2026-03-02", judged: 10 },
    later: { from: "2026-03-20", judged: 11 },
  });
});

test("projects rank by rate and none is left out, while the next step goes by count", () => {
  const of = (project, bad, good) => [
    cells(null, "stale", bad, { project }),
    cells(null, "checked", good, { project }),
  ];
  const { handOvers, nextStep } = overviewOf([...of("big", 20, 180), ...of("tiny", 2, 0), ...of("bad", 5, 5)]);
  expect(handOvers.projects.map(({ name, ranked }) => [name, ranked])).toEqual([
    ["bad", true],
    ["big", true],
    ["tiny", false],
  ]);
  expect(nextStep).toMatchObject({ command: "onus init", project: "big" });
});

test("a project that has checks is not told to set them up", () => {
  expect(overviewOf([cells(null, "red", 1, { projectHasChecks: true })]).nextStep.command).toBe("onus doctor");
});
