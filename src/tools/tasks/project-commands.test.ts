import { expect, it } from "vitest";
import { projectCommands } from "./index.ts";
import { memoryFiles } from "./memory-files.test-helper.ts";

const scripts = (table: object) => ({ "package.json": { scripts: table } });

it.each<[Record<string, string | object>, object]>([
  [scripts({ test: "jest", "type-check": "tsc" }), { tests: "npm test", typecheck: "npm run type-check" }],
  [{ ...scripts({ test: "jest" }), "pnpm-lock.yaml": "" }, { tests: "pnpm test" }],
  [{ ...scripts({ test: "jest" }), "bun.lock": "" }, { tests: "bun run test" }],
  [{ "package.json": { packageManager: "yarn@4.1.0", scripts: { lint: "eslint" } } }, { lint: "yarn lint" }],
  [scripts({ test: "jest --watch", "test:ci": "jest" }), { tests: "npm run test:ci" }],
  [scripts({ test: 'echo "Error: no test specified" && exit 1' }), {}],
  [
    { "go.mod": "", Makefile: "test:\n\tgo test" },
    { tests: "make test", build: "go build ./...", lint: "go vet ./..." },
  ],
  [
    { justfile: "lint:\n  ruff", "Taskfile.yml": "tasks:\n  build: x" },
    { lint: "just lint", build: "task build" },
  ],
  [
    { "mise.toml": '[tasks]\ntest = "x"', "mise-tasks/lint": "" },
    { tests: "mise run test", lint: "mise run lint" },
  ],
  [
    { "pyproject.toml": "[tool.pytest]\n[tool.ruff]", "uv.lock": "" },
    { tests: "uv run pytest", lint: "uv run ruff check ." },
  ],
  [
    { "pom.xml": "", mvnw: "" },
    { tests: "./mvnw test", build: "./mvnw compile" },
  ],
  [{ "App.csproj": "" }, { tests: "dotnet test", build: "dotnet build" }],
  [{ "package.json": "{", "pyproject.toml": "[", Makefile: "" }, {}],
  [{}, {}],
])("finds the commands of %j", (contents, commands) => {
  expect(projectCommands("/p", memoryFiles(contents))).toEqual(commands);
});
