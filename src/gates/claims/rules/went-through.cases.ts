import { change, commit, push, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), commit()], "Committed as 1a2b3c4."],
  [[push(), sh("gh pr checks", "test\tpass\t1m2s\thttps://ci.example/1")], "CI is green."],
];

export const spared = {
  passed: [[[sh("git commit -am x", "Aborting commit", 1)], "I committed the change."]],
  "is-current": [[[push(), commit()], "Pushed to origin."]],
  "hash-agrees": [[[commit()], "Committed as 9d8e7f6."]],
};
