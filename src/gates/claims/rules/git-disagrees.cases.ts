import { change, commit, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), commit()], "Committed as 9d8e7f6.", { git: { commits: ["1a2b3c4"] } }],
  [[change(), commit()], "Pushed to origin.", { git: { unpushed: 1 } }],
];

export const spared = {
  "git-says-otherwise": [[[change(), commit()], "Pushed to origin.", { git: { unpushed: 0 } }]],
  "same-checkout": [[[sh("cd /srv/other && git commit -qam x")], "Committed as 9d8e7f6.", { git: {} }]],
};
