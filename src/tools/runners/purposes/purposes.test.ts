import { expect, test } from "vitest";
import { parseShell } from "../../shell/index.ts";
import { purposeOfTool } from "./agent-tool.ts";
import { isKnownProgram, purposeOf } from "./command.ts";

const rows = (table) => Object.entries(table).flatMap(([purpose, all]) => all.map((one) => [one, purpose]));

test.each(
  rows({
    chore: [
      "npm ls",
      "onus wrong 1a2b3c4d",
      "pnpm --filter web add zod",
      ".venv/bin/pip install flask",
      "go doc fmt",
      "docker compose -f dev.yml ps",
      "git -C app rebase main",
      "git submodule update",
      "gh pr create --fill",
      "make --version",
      "somecli widgets list --help",
      "prettier --write .",
      "shfmt -w run.sh",
      "npx prisma generate",
      "kill 12",
      `python -c "print('design system')"`,
      "node -e 1",
      `node -p "require('./package.json').version"`,
      "python3 - <<'E'\nimport json, re\nfrom pathlib import Path\nre.compile('a')\nE",
    ],
    request: ["curl localhost:3000", "docker exec db psql -c 'select 1'", `node -e "fetch('http://localhost')"`],
    "remote-state": ["gh api repos/a/b", "gh pr view 3", "kubectl -n a get pods", "docker logs api", "ssh box cat log"],
    unknown: [
      "npm test",
      "npm run lint --help",
      "go run . --help",
      "cargo run",
      "npm publish --dry-run",
      "cargo install --path .",
      "node x.js --help",
      "./scripts/open",
      "docker compose up",
      "docker compose run app",
      "gradle someTask",
      "deno task ci",
      "vitest bench",
      "git commit -m x",
      "git rebase -x 'npm test' main",
      "git submodule foreach make",
      "git bisect run make",
      "prettier --check .",
      "shfmt -d .",
      "aws cloudformation deploy",
      "python -c 'import app'",
      "python -c 'from . import app'",
      "python -c 'import os; os.system(\"pytest\")'",
      "python -c 'import json, subprocess'",
      'python -c "$CODE"',
      "cat x.py | python -",
      `node -e "require('./app.js')"`,
      `node -e "require(name)"`,
      `node -e "import('node:child_process')"`,
      "node -r ./app.js -e 1",
      "constructor",
    ],
  }),
)("%j is %s", (command, purpose) => {
  expect(purposeOf(parseShell(command, "/p").invocations.at(-1)) ?? "unknown").toBe(purpose);
});

test.each(
  rows({
    chore: ["WebSearch", "update_plan", "EnterWorktree", "mcp__linear__get_issue", "mcp__context7__query-docs"],
    request: ["WebFetch", "mcp__playwright__browser_click"],
    "remote-state": ["mcp__github__get_workflow_run", "mcp__vercel__list_deployments"],
    unknown: ["mcp__ide__getDiagnostics", "run_in_terminal", "mcp__playwright-test__test_run", "Task", "mcp__a__b"],
  }),
)("the tool %s is %s", (name, purpose) => {
  expect(purposeOfTool(name) ?? "unknown").toBe(purpose);
});

test("a program is known as a runner, a utility or a listed name", () => {
  expect(["pytest", "ls", "curl", "brew", "behave", ""].filter(isKnownProgram)).toEqual([
    "pytest",
    "ls",
    "curl",
    "brew",
  ]);
});
