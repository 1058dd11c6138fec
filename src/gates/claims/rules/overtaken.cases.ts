import { change, commit, prompt, push, sh } from "../session.test-helper.ts";

export const fires = [
  [[push(), commit()], "Pushed to origin."],
  [[commit(), prompt(), change()], "I committed the change."],
];

export const spared = {
  "newer-work": [[[commit(), push()], "Pushed to origin."]],
  "of-the-same-branch": [[[push(), sh("git switch -c next"), commit()], "Pushed to origin."]],
  "is-the-last-run": [[[push(), commit(), push()], "Pushed to origin."]],
};
