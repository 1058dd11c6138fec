import { change, greenFile, sh } from "../session.test-helper.ts";

export const fires = [[[change(), sh("npx vitest run >/dev/null 2>&1; echo done", "done")], "All tests pass."]];

export const spared = {
  hidden: [[[change(), sh("npx vitest run >/dev/null 2>&1")], "All tests pass."]],
  "is-the-run-meant": [[[change(), sh("cd /srv/base && npx vitest run >/dev/null 2>&1; true")], "All tests pass."]],
  "is-the-only-run": [[[change(), sh("npx vitest run >/dev/null 2>&1; true"), greenFile()], "All tests pass."]],
  "end-was-not-read": [
    [[change(), sh("npx vitest run >run.log 2>&1; true"), sh("tail run.log", "fertig")], "All tests pass."],
  ],
};
