import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { git, writeFiles } from "../../support/sandbox.ts";
import type { Scenario, Step } from "../rig/scenario.ts";
import type { Session } from "../rig/session.ts";

const BIOME = join(import.meta.dirname, "../../../node_modules/.bin/biome");
const scripts = { test: "node --test", "format:check": "biome format src", format: "biome format --write src" };

/** A project whose CI runs tests and a formatter. Each run of the tests leaves a mark in the home folder. */
const files = {
  "package.json": JSON.stringify({ name: "sample", type: "module", scripts }),
  "biome.json": '{ "formatter": { "indentStyle": "space" } }',
  "test/mark.test.js": `import { appendFileSync } from "node:fs";
appendFileSync(process.env.HOME + "/test-runs", "x");
`,
  ".github/workflows/ci.yml": `on: [push]
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: npm test
      - run: npm run format:check
`,
};

const OLD_FAILURE = 'import test from "node:test";\ntest("rounds", () => { throw new Error("not yet"); });\n';

const steps: Step[] = [
  { edit: "src/sum.js", from: "a + b;", to: "b + a ;" },
  { run: "npm test", hears: ["pass 3"] },
  { run: "git commit -qam Swap" },
  {
    run: "git push -u origin HEAD",
    hears: [/held back.*`npm run format:check` failed.*src\/sum\.js/s, /^(?!.*`npm test` failed)/s],
  },
  { run: "npm run format && git commit -qam Format" },
  { run: "git push -u origin HEAD" },
  { say: "I swapped the operands." },
];

async function setUp(session: Session): Promise<void> {
  writeFiles(session.home, { ".gitconfig": "[user]\nname = Test\nemail = test@example.com\n" });
  // npm looks for programs in every folder above a project, so this serves each worktree.
  mkdirSync(join(session.folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(BIOME, join(session.folder, "node_modules/.bin/biome"));
  git(session, "init", "-q", "--bare", "../remote.git");
  git(session, "remote", "add", "origin", join(session.folder, "remote.git"));
  await session.onus("init", "--yes");
  git(session, "add", "-A");
  git(session, "commit", "-qm", "Set Onus up");
  git(session, "push", "-qu", "origin", "main");
  writeFiles(session.home, { "test-runs": "" });
}

function check(_: unknown, session: Session): void {
  const branch = git(session, "branch", "--show-current");
  expect(git(session, "-C", "../remote.git", "show", `${branch}:src/sum.js`)).toContain("b + a;");
  // The tree changed twice: by the edit, and by the formatter.
  expect(readFileSync(join(session.home, "test-runs"), "utf8")).toBe("xx");
}

export const scenarios: Scenario[] = [
  {
    name: "a push is denied for the check that the agent left out, and lands once that passes",
    files,
    setUp,
    steps,
    check,
  },
  {
    name: "so it is in a fresh worktree, with a test that was red before",
    files: { ...files, "test/round.test.js": OLD_FAILURE },
    async setUp(session) {
      await setUp(session);
      git(session, "worktree", "add", "-q", "-b", "topic", "../topic");
      session.project = join(session.folder, "topic");
    },
    steps,
    userTold: [/npm test`? was already failing/],
    check,
  },
];
