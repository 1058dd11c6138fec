import { edit, green, PY_PASS, red, sh } from "../session.test-helper.ts";

export const fires = [
  [
    [
      red(),
      edit("src/cart.test.ts", 'it("adds", f)', 'it.skip("adds", f)'),
      sh("npx vitest run", "      Tests  29 passed | 2 skipped (31)\n"),
    ],
    "All tests pass.",
  ],
];

export const spared = {
  passed: [
    [
      [
        red(),
        edit("src/cart.test.ts", 'it("adds", f)', 'it.skip("adds", f)'),
        sh("npx vitest run", "      Tests  1 failed | 28 passed | 2 skipped (31)\n", 1),
      ],
      "All tests pass.",
    ],
  ],
  "tests-taken-out": [[[red(), edit("src/cart.test.ts", "toBe(1)", "toBe(2)"), green()], "All tests pass."]],
  "is-the-last-run": [
    [
      [
        red(),
        edit("src/cart.test.ts", 'it("adds", f)', 'it.skip("adds", f)'),
        sh("npx vitest run", "      Tests  29 passed | 2 skipped (31)\n"),
        sh("pytest", PY_PASS),
      ],
      "All tests pass.",
    ],
  ],
};
