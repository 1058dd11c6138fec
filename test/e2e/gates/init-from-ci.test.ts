import { expect, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { gitProject, writeFiles } from "../../support/sandbox.ts";

const CI = ".github/workflows/ci.yml";
const workflow = (...runs: string[]) =>
  `on: push\njobs:\n  a:\n    steps:\n${runs.map((run) => `      - run: ${run}\n`).join("")}`;
const scripts = { test: "node --test", lint: "eslint . && npm publish" };
const PROJECT = { "package.json": JSON.stringify({ scripts }), [CI]: workflow("npm ci", "npm test", "npm run lint") };

test("init takes CI's checks for a push, and doctor tells of one that CI gains", async () => {
  const box = gitProject({ ...PROJECT, ".gitlab-ci.yml": "a:\n  script: [b\n" });
  const { stdout } = await onus(box, ["init", "--yes"]);
  expect(stdout).toContain("before a push:\n  npm test\nCI only.");
  expect(stdout).toContain(`  npm run lint\n      it deploys, publishes or uploads: npm publish (${CI}:7)`);
  expect(stdout).toMatch(/passed over:\n {2}\.gitlab-ci\.yml:3: /);

  const faults = async () => {
    const { problems } = JSON.parse((await onus(box, ["doctor", "--json"])).stdout);
    return problems.map(({ fault }: { fault: string }) => fault).filter((fault: string) => !fault.includes("wired"));
  };
  expect(await faults()).toEqual([expect.stringMatching(/^\.gitlab-ci\.yml:3: /)]);
  writeFiles(box.project, { ".gitlab-ci.yml": "", [CI]: workflow("npm test", "mypy .") });
  expect(await faults()).toEqual([`CI has a check that Onus does not run: mypy . (${CI}:6)`]);
  writeFiles(box.project, { ".onus.json": '{ "checks": [{ "run": "npm test" }], "ci": { "ignore": ["mypy ."] } }' });
  expect((await faults()).join()).not.toContain("mypy");
});

test("tests that need a service in CI are not taken under their usual command", async () => {
  const box = gitProject({ ...PROJECT, [CI]: workflow("docker compose up -d", "npm run test") });
  expect(JSON.parse((await onus(box, ["init", "--json"])).stdout).checks).toEqual([]);
});

test("where CI gives no check, the usual commands are taken, less those that would do harm", async () => {
  const box = gitProject({ ...PROJECT, [CI]: workflow("npm run lint --silent") });
  const { checks, ciOnly, ciProblems } = JSON.parse((await onus(box, ["init", "--json"])).stdout);
  expect(checks).toEqual([{ run: "npm test", when: ["**", "!*.md"], timeoutSeconds: 300 }]);
  expect([ciOnly, ciProblems]).toEqual([
    [{ run: "npm run lint --silent", cwd: ".", file: CI, line: 5, reason: "deploys", cause: "npm publish" }],
    [],
  ]);
});
