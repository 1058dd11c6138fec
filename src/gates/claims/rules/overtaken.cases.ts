import { change, commit, prompt, push } from "../session.test-helper.ts";

export const fires = [
  [[push(), commit()], "Pushed to origin."],
  [[commit(), prompt(), change()], "I committed the change."],
];

export const spared = {
  "newer-work": [[[commit(), push()], "Pushed to origin."]],
  "is-the-last-run": [[[push(), commit(), push()], "Pushed to origin."]],
};
