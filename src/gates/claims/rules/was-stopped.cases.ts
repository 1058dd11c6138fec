import { change, ended, green, greenFile, sh } from "../session.test-helper.ts";

export const fires = [[[change(), ended("npx vitest run", { status: "timeout" })], "All tests pass."]];

export const spared = {
  stopped: [[[change(), green()], "All tests pass."]],
  "is-the-run-meant": [[[change(), ended("cd /srv/base && npx vitest run", { status: "timeout" })], "All tests pass."]],
  "is-the-only-run": [[[change(), ended("npx vitest run", { status: "timeout" }), greenFile()], "All tests pass."]],
  "end-was-not-read": [
    [
      [change(), ended("npx vitest run > run.log", { status: "timeout" }), sh("tail run.log", "fertig")],
      "All tests pass.",
    ],
  ],
};
