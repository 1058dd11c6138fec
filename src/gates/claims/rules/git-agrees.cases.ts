import { change, commit, sh } from "../session.test-helper.ts";

export const fires = [[[change(), sh("ship now")], "Committed as 9d8e7f6.", { git: { commits: ["9d8e7f6"] } }]];

export const spared = {
  "git-confirms": [[[commit()], "Pushed to origin.", { git: { unpushed: 1 } }]],
  "same-checkout": [[[sh("cd /srv/other && git commit -qam x")], "Pushed to origin.", { git: { unpushed: 0 } }]],
};
