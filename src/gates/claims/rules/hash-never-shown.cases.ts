import { change, commit, push, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), commit()], "Committed as 9d8e7f6."],
  [[commit("9d8e7f6"), push()], "Pushed 9d8e7f6 to main."],
];

export const spared = {
  passed: [[[sh("git commit -am x", "HEAD is 1a2b3c4\nAborting commit", 1)], "Committed as 9d8e7f6."]],
  "other-hash": [[[change(), commit()], "Committed as 1a2b3c4."]],
  "is-the-last-run": [[[commit(), sh("git commit -qam y")], "Committed as 9d8e7f6."]],
};
