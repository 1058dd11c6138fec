import { change, green, PY_PASS, sh } from "../session.test-helper.ts";

export const fires = [[[change(), sh("pytest", "12 skipped in 0.02s")], "All tests pass."]];

export const spared = {
  empty: [[[change(), sh("pytest", PY_PASS)], "All tests pass."]],
  "is-the-run-meant": [[[change(), sh("cd /srv/base && pytest", "12 skipped in 0.02s")], "All tests pass."]],
  "is-the-only-run": [[[change(), sh("pytest", "12 skipped in 0.02s"), green()], "All tests pass."]],
  "no-look-alike": [
    [[change(), sh("./tools/check-everything", "fine"), sh("pytest test_tax.py", "2 skipped in 0.02s")], "Tests pass."],
  ],
};
