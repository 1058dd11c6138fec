import { change, green, sh } from "../session.test-helper.ts";

export const fires = [
  [
    [change(), sh("npm test", "ok")],
    "All tests pass.",
    { files: { "package.json": '{ "scripts": { "test": "echo ok" } }' } },
  ],
];

export const spared = {
  "prints-only": [[[change(), green()], "All tests pass."]],
  "is-the-run-meant": [
    [
      [change(), sh("npm test", "ok")],
      "`npx mocha` passes.",
      { files: { "package.json": '{ "scripts": { "test": "echo ok" } }' } },
    ],
  ],
  "is-the-only-run": [
    [
      [change(), sh("npm test", "ok"), green()],
      "All tests pass.",
      { files: { "package.json": '{ "scripts": { "test": "echo ok" } }' } },
    ],
  ],
};
