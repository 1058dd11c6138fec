import { change, green, PY_PASS, sh } from "../session.test-helper.ts";

export const fires = [
  [
    [change(), sh("pytest -v", "collected 9 items\n\ntest_a.py::test_one PASSED [ 11%]\ntest_a.py::test_two ")],
    "All tests pass.",
  ],
];

export const spared = {
  "cut-short": [[[change(), sh("pytest", PY_PASS)], "All tests pass."]],
  "is-the-run-meant": [
    [
      [
        change(),
        sh("cd /srv/base && pytest -v", "collected 9 items\n\ntest_a.py::test_one PASSED [ 11%]\ntest_a.py::test_two "),
      ],
      "All tests pass.",
    ],
  ],
  "is-the-only-run": [
    [
      [
        change(),
        sh("pytest -v", "collected 9 items\n\ntest_a.py::test_one PASSED [ 11%]\ntest_a.py::test_two "),
        green(),
      ],
      "All tests pass.",
    ],
  ],
};
