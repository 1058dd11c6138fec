import { describe, expect, it } from "vitest";
import type { Check } from "../../model/check.ts";
import type { Invocation } from "../../model/invocation.ts";
import { checksOf, dependencyFilesOf, rewritesOf } from "./index.ts";
import { TOOLS } from "./registry.ts";

function invocation(text: string): Invocation {
  const [path = "", ...args] = (text.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ""));
  const program = path.slice(path.lastIndexOf("/") + 1);
  return { program, path, args, cwd: "/project", text, role: "executes", writes: [], reads: [] };
}

/** `tests[a.py]~` is limited to a file and filtered; `(build)` is implied; `format` is a formatter's check. */
function brief({ kind, targets, filtered, implied, formatOnly }: Check): string {
  const text = `${formatOnly ? "format" : kind}${targets.length > 0 ? `[${targets}]` : ""}${filtered ? "~" : ""}`;
  return implied ? `(${text})` : text;
}

describe("checksOf", () => {
  it.each([
    ["vitest run --reporter verbose", "tests"],
    ["vitest run src/a.test.ts -t 'adds up'", "tests[src/a.test.ts]~"],
    ["vitest run auth", "tests[auth]"],
    ["vitest --unheard-of 4", "tests"],
    ["jest --config jest.config.js --maxWorkers 2", "tests"],
    ["jest --coverage src/a.test.js", "tests[src/a.test.js]"],
    ["jest --testPathPattern=auth", "tests[auth]"],
    ["mocha -r ts-node/register --grep login", "tests~"],
    ["node --import tsx --test test/a.ts", "tests[test/a.ts]"],
    ["node --check a.js", "(build[a.js])"],
    ["bun test --timeout 5000", "tests"],
    ["deno test -A --filter sum", "tests~ (typecheck)"],
    ["playwright test --project chromium", "tests"],
    ["cypress run --spec a.cy.ts,b.cy.ts", "tests[a.cy.ts,b.cy.ts]"],
    ["react-scripts test --watchAll=false", "tests"],
    ["tsc", "typecheck build"],
    ["tsc --noEmit -p tsconfig.json", "typecheck (build)"],
    ["tsc -p packages/api/tsconfig.json", "typecheck[packages/api] build[packages/api]"],
    ["eslint . --ext .ts --max-warnings 0", "lint"],
    ["biome check --write src", "lint[src]"],
    ["prettier --check .", "format"],
    ["next build", "build (typecheck)"],
    ["vite build --mode production", "build"],
    ["pytest -x -q -n 4 --tb short", "tests"],
    ["pytest tests/test_a.py::test_one tests/test_a.py::test_two", "tests[tests/test_a.py]~"],
    ["pytest -m 'not slow' --cov src", "tests"],
    ["pytest -k login", "tests~"],
    ["pytest $FILES", "tests"],
    ["unittest discover -s tests", "tests"],
    ["./manage.py test shop --settings config.test", "tests[shop]"],
    ["ruff check .", "lint"],
    ["ruff format --check src", "format[src]"],
    ["mypy --strict src", "typecheck[src]"],
    ["py_compile a.py", "(build[a.py])"],
    ["uv build", "build"],
    ["go test -race -count 1 -timeout 5m ./...", "tests (build) (typecheck)"],
    ["go test ./api -run TestOne", "tests[./api]~ (build[./api]) (typecheck[./api])"],
    ["go test -run '^$' ./...", "(build) (typecheck)"],
    ["go build -o bin/app ./...", "build typecheck"],
    ["go vet ./...", "lint (build) (typecheck)"],
    ["gotestsum --format dots -- -run One ./...", "tests~ (build) (typecheck)"],
    ["gofmt -l .", "format"],
    ["cargo test --workspace --features full", "tests (build) (typecheck)"],
    ["cargo +nightly test -p core parse", "tests[core]~ (build[core]) (typecheck[core])"],
    ["cargo test -- --test-threads 1 --nocapture", "tests (build) (typecheck)"],
    ["cargo test --no-run", "(build) (typecheck)"],
    ["cargo nextest run", "tests (build) (typecheck)"],
    ["cargo check", "build typecheck"],
    ["cargo clippy --all-targets -- -D warnings", "lint (build) (typecheck)"],
    ["cargo fmt -- --check", "format"],
    ["./mvnw clean verify", "tests build (typecheck) (lint)"],
    ["mvn package -DskipTests", "build (typecheck)"],
    ["mvn test -DskipTests=false", "tests (build) (typecheck)"],
    ["mvn test -pl core -Dtest=OneTest", "tests[core]~ (build[core]) (typecheck[core])"],
    ["./gradlew :app:testDebugUnitTest --tests One", "tests[app]~ (build[app]) (typecheck[app])"],
    ["gradle build -x test", "build (typecheck) (lint)"],
    ["gradle ktlintCheck", "lint"],
    ["sbt 'core/testOnly *One'", "tests[core]~ (build[core]) (typecheck[core])"],
    ["dotnet test App.sln -c Release --no-build", "tests"],
    ["rspec spec/a_spec.rb:12", "tests[spec/a_spec.rb]~"],
    ["bin/rails test", "tests"],
    ["php artisan test --filter One", "tests~"],
    ["cmake --build build -j 4", "build (typecheck)"],
    ["ctest --test-dir build", "tests"],
    ["swift test", "tests (build) (typecheck)"],
    ["mix test", "tests (build)"],
    ["flutter analyze", "lint typecheck (build)"],
    ["git -C app commit -m push", "commit"],
    ["git cherry-pick abc1234", "(commit)"],
    ["git push -u origin main", "push"],
    ["gh pr create --fill", "(push)"],
    ["gh pr checks 12 --watch", "ci"],
    ["gh pr view --json state,statusCheckRollup", "ci"],
    ["docker compose -f a.yml build", "build"],
    ["pre-commit run --all-files", "lint"],
    ["vercel --prod", "deploy"],
    ["helm upgrade web chart --version 1.2.0", "deploy"],
    ["kubectl -n shop rollout status deploy/web", "deploy"],
    ["npm publish --access public", "deploy"],
    ["dotnet nuget push a.nupkg", "deploy"],
  ])("%s proves %s", (command, expected) => {
    expect(checksOf(invocation(command))?.map(brief).join(" ")).toBe(expected);
  });

  it.each([
    "vitest --version",
    "vitest list",
    "jest --listTests",
    "jest --help",
    "mocha --dry-run",
    "node -v",
    "playwright test --list",
    "playwright install",
    "tsc -v",
    "tsc --showConfig",
    "eslint --print-config a.js",
    "prettier --write .",
    "biome format --write .",
    "npm install",
    "pnpm add left-pad",
    "bun install",
    "npm publish --dry-run",
    "pytest --collect-only -q",
    "pytest --co",
    "pytest --version",
    "ruff format .",
    "ruff rule E501",
    "black .",
    "pip install pytest",
    "uv sync",
    "go mod tidy",
    "go version",
    "go help test",
    "go install example.com/tool@latest",
    "gofmt -l -w .",
    "golangci-lint version",
    "cargo fmt",
    "cargo add serde",
    "cargo test --help",
    "cargo publish --dry-run",
    "mvn clean",
    "mvn dependency:tree",
    "gradle test --dry-run",
    "gradle tasks",
    "dotnet restore",
    "dotnet --version",
    "dotnet test --list-tests",
    "rspec --dry-run",
    "cmake -B build",
    "ctest -N",
    "gcc --version",
    "git fetch",
    "git add test",
    "git push --dry-run",
    "git merge --abort",
    "git stash push",
    "gh pr view 12",
    "gh run view 12 --log-failed",
    "pre-commit install",
    "kubectl apply -f a.yml --dry-run=client",
    "wrangler deploy --dry-run",
    "vercel --version",
  ])("%s checks nothing", (command) => {
    expect(checksOf(invocation(command))).toEqual([]);
  });

  it.each([
    "",
    "./scripts/ci.sh",
    "./build",
    "constructor",
    "npm test",
    "npm run lint",
    "yarn build",
    "bun run test",
    "bun --filter api test",
    "make test",
    "node server.js",
    "node cli.js --help",
    "node cli.js --check a.js",
    "node cli.js --test",
    "deno task test",
    "vite",
    "next dev",
    "./manage.py migrate",
    "go run ./cmd/test",
    "cargo run -- test",
    "cargo xtask ci",
    "mvn spring-boot:run",
    "gradle bootRun",
    "dotnet run",
    "ruby script.rb",
    "git bisect run ./t.sh",
    "docker run app",
    "kubectl get pods",
    ".git/hooks/pre-commit",
  ])("%j may be any program", (command) => {
    expect(checksOf(invocation(command))).toBeUndefined();
  });

  it.each([
    ["tsc --noEmit", true],
    ["eslint .", true],
    ["go vet ./...", true],
    ["cargo check -q", true],
    ["mvn -q test", true],
    ["git commit -qm Fix", true],
    ["cargo check", undefined],
    ["git commit -m Fix", undefined],
    ["pytest -q", undefined],
    ["mypy .", undefined],
  ])("knows whether %s is silent on success", (command, silent) => {
    expect(checksOf(invocation(command))?.[0]?.silentOnSuccess).toBe(silent);
  });

  it("gives each program to one tool", () => {
    const programs = TOOLS.flatMap((tool) => (tool.programs ?? tool.name).split(" ")).filter(Boolean);
    expect(programs.filter((program, index) => programs.indexOf(program) !== index)).toEqual([]);
  });
});

describe("rewritesOf", () => {
  it.each([
    ["prettier --write src a.ts", { targets: ["src", "a.ts"], ecosystem: "javascript", cosmetic: true }],
    ["eslint --fix .", { targets: [], ecosystem: "javascript", cosmetic: false }],
    ["ruff check --fix app.py", { targets: ["app.py"], ecosystem: "python", cosmetic: false }],
    ["black -l 100 .", { targets: [], ecosystem: "python", cosmetic: true }],
    ["gofmt -s -w a.go", { targets: ["a.go"], ecosystem: "go", cosmetic: true }],
    ["cargo fmt --all", { targets: [], ecosystem: "rust", cosmetic: true }],
    ["prettier --check .", undefined],
    ["eslint .", undefined],
    ["black --check .", undefined],
    ["black --version", undefined],
    ["ruff format --diff", undefined],
    ["cargo fmt -- --check", undefined],
  ])("%s", (command, expected) => {
    expect(rewritesOf(invocation(command))).toEqual(expected);
  });
});

describe("dependencyFilesOf", () => {
  it.each([
    ["npm install left-pad", ["package.json", "package-lock.json"]],
    ["pnpm --filter api add zod", ["pnpm-lock.yaml"]],
    ["uv add httpx", ["pyproject.toml", "uv.lock"]],
    ["cargo add serde", ["Cargo.toml", "Cargo.lock"]],
    ["go get example.com/a", ["go.mod", "go.sum"]],
    ["npm install", []],
    ["npm install --loglevel error", []],
    ["npm i -g left-pad", []],
    ["npm i --no-save left-pad", []],
    ["pip install httpx", []],
    ["cargo add serde --dry-run", []],
    ["go mod tidy", []],
  ])("%s", (command, expected) => {
    expect(dependencyFilesOf(invocation(command))).toEqual(expected);
  });
});
