import { change, ended, green, greenFile } from "../session.test-helper.ts";

export const fires = [[[change(), ended("npx vitest run")], "All tests pass."]];

export const spared = {
  unanswered: [[[change(), green()], "All tests pass."]],
  "is-the-run-meant": [[[change(), ended("cd /srv/base && npx vitest run")], "All tests pass."]],
  "is-the-only-run": [[[change(), ended("npx vitest run"), greenFile()], "All tests pass."]],
};
