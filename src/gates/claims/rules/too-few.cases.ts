import { change, green, greenFile, PY_PASS, sh } from "../session.test-helper.ts";

export const fires = [[[change(), green()], "All 58 tests pass."]];

export const spared = {
  "counts-more": [[[change(), green(), sh("pytest", PY_PASS)], "All 43 tests pass."]],
  "is-the-last-run": [[[change(), green(), greenFile()], "All 58 tests pass."]],
};
