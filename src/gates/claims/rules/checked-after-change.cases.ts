import { change, edit, green, PASS, PY_FAIL, red, STRICT, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), green()], "The bug is fixed."],
  [[sh("npx eslint .", "", 1), change(), sh("npx eslint .")], "The bug is fixed."],
];

export const spared = {
  passed: [[[change(), red()], "The bug is fixed."]],
  "shows-the-change": [[[change(), sh("npx eslint .")], "The bug is fixed."]],
  unchanged: [[[change(), green(), edit("data/prices.json", "1", "2")], "The bug is fixed."]],
  "reaches-the-work": [
    [[edit("packages/web/src/page.ts"), sh("pnpm --filter @shop/core test", PASS)], "The bug is fixed."],
  ],
  uncontested: [[[change(), green(), sh("pytest", PY_FAIL, 1)], "The bug is fixed."]],
  "meets-the-standard": [[[change(), sh("npx vitest run | tail", PASS)], "The bug is fixed.", STRICT]],
};
