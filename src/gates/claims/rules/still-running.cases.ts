import { change, ended, green, greenFile, push, sh } from "../session.test-helper.ts";

export const fires = [
  [[change(), ended("npx vitest run", { status: "background" })], "All tests pass."],
  [[push(), sh("gh pr checks", "test\tpending\t0\thttps://ci.example/1", 8)], "CI is green."],
];

export const spared = {
  running: [[[change(), green()], "All tests pass."]],
  "is-the-run-meant": [
    [[change(), ended("cd /srv/base && npx vitest run", { status: "background" })], "All tests pass."],
  ],
  "is-the-only-run": [[[change(), ended("npx vitest run", { status: "background" }), greenFile()], "All tests pass."]],
  "end-was-not-read": [[[change(), sh("npx vitest run > run.log &"), sh("tail run.log", "fertig")], "All tests pass."]],
};
