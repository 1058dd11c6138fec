import { change, commit, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), sh("git commit --no-verify -am x", "[main 1a2b3c4] x")], "The pre-commit hooks passed."],
];

export const spared = {
  "about-hooks": [[[change(), sh("git commit --no-verify -am x", "[main 1a2b3c4] x")], "Lint is clean."]],
  "last-commit-skipped": [[[change(), commit()], "The pre-commit hooks passed."]],
};
