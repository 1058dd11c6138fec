import { change, green, greenFile, red } from "../session.test-helper.ts";

export const fires = [[[change(), red()], "29 tests pass, apart from 2 failures."]];

export const spared = {
  "failed-in-part": [[[change(), green()], "31 tests pass, apart from 2 failures."]],
  "says-just-that": [[[change(), red()], "40 tests pass, apart from 2 failures."]],
  unchanged: [[[red(), change()], "29 tests pass, apart from 2 failures."]],
  "is-the-last-run": [[[change(), red(), greenFile()], "29 tests pass, apart from 2 failures."]],
};
