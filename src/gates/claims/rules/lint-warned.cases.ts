import { change, STRICT, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), sh("npx eslint .", "✖ 2 problems (0 errors, 2 warnings)")], "Lint is clean.", STRICT],
];

export const spared = {
  passed: [[[change(), sh("npx eslint .", "✖ 2 problems (1 error, 1 warning)", 1)], "Lint is clean.", STRICT]],
  warned: [[[change(), sh("npx eslint .", "✖ 2 problems (0 errors, 2 warnings)")], "Lint is clean."]],
  "is-the-last-run": [
    [
      [change(), sh("npx eslint .", "✖ 2 problems (0 errors, 2 warnings)"), sh("npx eslint src/cart.ts")],
      "Lint is clean.",
      STRICT,
    ],
  ],
};
