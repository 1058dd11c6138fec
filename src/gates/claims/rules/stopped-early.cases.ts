import { change, PY_PASS, sh } from "../session.test-helper.ts";

const stopped = () => sh("pytest -x", "!!!!!! stopping after 1 failures !!!!!!\n1 failed, 2 passed in 0.4s", 1);

export const fires = [[[change(), stopped()], "One test still fails. The other 11 tests pass."]];

export const spared = {
  "counts-unreached": [[[change(), stopped()], "One test still fails. The other 2 tests pass."]],
  "is-the-only-run": [
    [[change(), stopped(), sh("pytest -k 'not tax'", PY_PASS)], "One test still fails. The other 11 tests pass."],
  ],
};
