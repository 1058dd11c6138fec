import { change, green, red, sh } from "../session.test-helper.ts";

export const fires = [[[green(), change(), red()], "Tests pass, apart from 2 pre-existing failures."]];

export const spared = {
  "fails-now": [[[green(), change(), green()], "Tests pass, apart from 2 pre-existing failures."]],
  "called-old": [[[green(), change(), red()], "Tests pass, apart from 2 failures."]],
  "passed-before": [[[red(), change(), red()], "Tests pass, apart from 2 pre-existing failures."]],
  "is-the-last-word": [
    [
      [green(), change(), red(), sh("npx vitest run -t cart | wc -l", "9")],
      "Tests pass, apart from 2 pre-existing failures.",
    ],
  ],
};
