import { change, edit, green, greenFile, PASS, PY_FAIL, red, STRICT, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), green()], "All tests pass."],
  [[change(), sh("forge test --offline", "fine")], "`forge test --offline` passed."],
];

export const spared = {
  passed: [[[change(), red()], "All tests pass."]],
  "covers-the-claim": [[[change(), greenFile()], "All tests pass."]],
  unchanged: [[[green(), edit("data/prices.json", "1", "2")], "All tests pass."]],
  "reaches-the-work": [[[edit("packages/web/src/page.ts"), sh("pnpm --filter @shop/core test", PASS)], "Tests pass."]],
  uncontested: [[[change(), sh("pytest", PY_FAIL, 1), green()], "All tests pass."]],
  "not-weakened": [
    [
      [
        red(),
        edit("src/cart.test.ts", 'it("adds", f)', 'it.skip("adds", f)'),
        sh("npx vitest run", "      Tests  29 passed | 2 skipped (31)\n"),
      ],
      "All tests pass.",
    ],
  ],
  "meets-the-standard": [[[sh("npx eslint .", "✖ 2 problems (0 errors, 2 warnings)")], "Lint is clean.", STRICT]],
};
