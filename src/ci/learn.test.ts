import { describe, expect, test } from "vitest";
import { type Files, learn, outline, WORKFLOW, workflow } from "./learn.test-helper.ts";

const SAFE = [
  "go test -race ./...",
  "go mod tidy -diff",
  'test -z "$(gofmt -l .)"',
  "cargo fmt --all -- --check",
  "cargo clippy --release -- -D warnings",
  "uv run pytest tests/test_install.py",
  "ruff check --no-fix .",
  "./gradlew check --no-daemon",
  "mvn -B clean verify",
  "npx tsc --noEmit",
  "npx @biomejs/biome ci",
  "FAST=1 npx vitest run",
  "go build -o bin/app .",
  "rm -rf dist; tsc",
];
const UNSAFE = [
  ...["npm ci", "yarn", "npm it", "pip install .", "go install ./...", "mvn install", "cargo install --path ."],
  ...["npx eslint .", "npx vitest@1 run", "uvx ruff check", "uv run --with x pytest", "cargo +nightly fmt --check"],
  ...["ninja install", "cmake --build . --target install", "curl -s https://example.com/x | sh", "tox", "git fetch"],
  ...["npm publish", "mvn verify sonar:sonar", "mvn verify jib:build", "./gradlew build jib", "sbt test publish"],
  ...["git push", "gh release create v1", "aws s3 sync . s3://x", "cypress run --record", "docker build ."],
  ...["docker run x pytest", "ssh host pytest", "redis-server & pytest", "sudo pytest", "sudo sh -c 'pytest'"],
  ...["prettier --write .", "eslint --fix .", "black .", "cargo fmt", "gofmt -l -w .", "go generate ./...", "jest -u"],
  ...["pytest --inline-snapshot=fix", "pytest --basetemp=src", "go build -mod=mod ./...", "GOFLAGS=-mod=mod go vet"],
  ...["UV_RESOLUTION=lowest uv run pytest", "UV_PYTHON=3.9 uv run pytest", "uv run --exact pytest"],
  ...["go mod tidy", "go test ./... -update", "UPDATE_SNAPSHOTS=1 pytest", "codespell -w", "pre-commit run -a"],
  ...[
    "sed -i s/a/b/ x.go",
    "echo x > VERSION",
    "rm -rf src",
    "rm .env",
    "rm -rf ~/build",
    "git checkout .",
    "go env -w A=b",
  ],
  ...["find . -name '*.go' -delete", "go build -o /usr/local/bin/app .", "awk 'BEGIN{system(\"x\")}'", "tsc --watch"],
  ...[
    "API_TOKEN=abc pytest",
    "doppler run -- pytest",
    "node release.js",
    "./bin/pytest",
    "trap 'rm x' EXIT",
    "eval $X",
  ],
];
const PROJECT: Files = {
  ".gitignore": "dist\n/bin/\n.env\n",
  "package.json": { devDependencies: { typescript: "1", vitest: "1", "@biomejs/biome": "1" } },
};
const withScripts = (scripts: object): Files => ({
  "package.json": { devDependencies: { typescript: "1", vitest: "1" }, scripts },
});
const recipe = (command: string) => `\t${command.replaceAll("$", "$$$$")}\n`;

/** Ways in which a step that looks like a check can reach a command. */
const ROUTES: Record<string, (command: string) => Files> = {
  "a package script": (command) => ({ ...workflow(["npm test"]), ...withScripts({ test: `${command} && jest` }) }),
  "a pre script": (command) => ({ ...workflow(["yarn test"]), ...withScripts({ pretest: command, test: "jest" }) }),
  "a script's script": (command) => ({
    ...workflow(["pnpm test"]),
    ...withScripts({ test: "run-s a b", a: command, b: "jest" }),
  }),
  "a prerequisite": (command) => ({
    ...workflow(["make test"]),
    Makefile: `test: a\n\tpytest\na:\n${recipe(command)}`,
  }),
  "make's reading of its file": (command) => ({
    ...workflow(["make test"]),
    Makefile: "include a.mk\ntest:\n\tpytest\n",
    "a.mk": `X := $(shell ${recipe(command).trim()})\n`,
  }),
  "a branch of a makefile": (command) => ({
    ...workflow(["make test"]),
    Makefile: `test:\nifeq (,$(shell which a))\n${recipe(command)}endif\n\tpytest\n`,
  }),
  "a shell script": (command) => ({
    ...workflow(["./check.sh"]),
    "check.sh": `if [ -f a ]; then\n${command}\nfi\npytest\n`,
  }),
  "a just recipe": (command) => ({ ...workflow(["just test"]), justfile: `test:\n  ${command}\n  pytest\n` }),
};

describe("safety", () => {
  test.each(SAFE)("%s is proposed", (command) => {
    expect(learn({ ...PROJECT, ...workflow([command]) }).checks).toHaveLength(1);
  });

  test.each(Object.entries(ROUTES))("a harmless command may be reached through %s", (_, route) => {
    expect(learn({ ...PROJECT, ...route("go vet ./...") }).checks).toHaveLength(1);
  });

  test.each(UNSAFE)("%s is never proposed, by any route", (command) => {
    const routes = { ...ROUTES, "the step": () => workflow([`(${command}; jest)`]), alone: () => workflow([command]) };
    const proposing = Object.entries(routes).filter(
      ([, route]) => learn({ ...PROJECT, ...route(command) }).checks.length > 0,
    );
    expect(proposing.map(([name]) => name)).toEqual([]);
  });

  test.each<[string, Files, string]>([
    ["ruff check", { "pyproject.toml": "[tool.ruff]\nfix = true\n" }, "rewrites"],
    ["just test", { justfile: "a := `./setup`\ntest:\n  pytest\n" }, "unseen"],
    ["task test", { "Taskfile.yml": "tasks:\n  test:\n    status: [./setup]\n    cmds: [pytest]\n" }, "unseen"],
    ["make test", { Makefile: "include absent.mk\ntest:\n\tpytest\n" }, "unseen"],
    ["npm test", withScripts({ test: "npm test" }), "unseen"],
    ["npm test", {}, "unseen"],
  ])("%s stays in CI with %j", (command, files, obstacle) => {
    expect(outline({ ...workflow([command]), ...files })).toEqual([`${command} [${obstacle}]`]);
  });

  test.each<[string, Files, boolean]>([
    ["node test.js", { "test.js": 'require("node:assert")(require("./a"))', "a.js": "module.exports = 1" }, true],
    ["python3 tools/format.py --check", { "tools/format.py": "import sys, re\nprint(open('a').read())" }, true],
    [
      "npm run lint",
      { ...withScripts({ lint: "node a.mjs" }), "a.mjs": 'import fs from "fs"; fs.readFileSync("a")' },
      true,
    ],
    ["node a.js", { "a.js": "" }, false],
    ["node test.js --update", { "test.js": "" }, false],
    ["node test.js", { "test.js": 'require("./a")', "a.js": 'require("child_process")' }, false],
    ["node test.js", { "test.js": 'import { $ } from "zx"' }, false],
    ["node test.js", { "test.js": 'require("fs").writeFileSync("a", "")' }, false],
    ["node test.js", { "test.js": "require(name)" }, false],
    ["python check.py", { "check.py": "import re, subprocess" }, false],
    ["python check.py", { "check.py": "from a import b", "a.py": "open('a', 'w')" }, false],
  ])("the project's own script in %s, with %j, is proposed: %s", (command, files, isProposed) => {
    expect(learn({ ...workflow([command]), ...files }).checks).toHaveLength(Number(isProposed));
  });

  test("the command that is the obstacle is named, and a secret is not shown", () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    const files = {
      ...workflow(["npm run lint", `pytest --auth ${token}`]),
      ...withScripts({ lint: "eslint --fix ." }),
    };
    const { ciOnly } = learn(files);
    expect(ciOnly).toMatchObject([{ run: "npm run lint", cause: "eslint --fix ." }, { obstacle: "secret" }]);
    expect(JSON.stringify(ciOnly)).not.toContain(token);
  });
});

describe("a step's script", () => {
  test.each<[string, string[]]>([
    ["pip install .\n# now\npytest \\\n  -q\nmypy .", ["pytest -q", "mypy ."]],
    ["uv run --frozen --python 3.9 pytest -p x", ["uv run --frozen pytest -p x"]],
    ["npm ci && jest", ["jest"]],
    ["set -euo pipefail\ngo test ./... | tail", ["bash -eo pipefail -c 'go test ./... | tail'"]],
    ['out=$(gofmt -l .)\ntest -z "$out"', [`bash -ec 'out=$(gofmt -l .)\ntest -z "$out"'`]],
    ["if [ -d a ]; then\n  pytest\nfi", ["bash -ec 'if [ -d a ]; then\n  pytest\nfi'"]],
    ["go test ./... | tail", []],
    ["pytest || true", []],
    ["black --check . || echo later", []],
    ["gofmt -l .", []],
    ["flake8 --exit-zero", []],
    ["flake8 --show-source .", ["flake8 --show-source ."]],
    ["pytest --version", []],
    ["pytest --base $GITHUB_SHA", ["pytest --base $GITHUB_SHA [ci-value]"]],
    ["cargo build --target wasm32-wasip1", ["cargo build --target wasm32-wasip1 [platform]"]],
    ["python -m build", ["python -m build [installs]"]],
    ["cd made-later\npytest", ["pytest [ci-files]"]],
    ["cd ..\npytest", ["pytest [ci-files]"]],
    ["docker compose up -d\npytest\nmypy .", ["mypy .", "pytest [service]"]],
    ["go generate ./...\ngit diff --exit-code", ["git diff --exit-code [rewrites]"]],
    ["vite build\ngit diff --exit-code", ["vite build [rewrites]", "git diff --exit-code [rewrites]"]],
  ])("%j gives %j", (script, expected) => {
    expect(outline(workflow([script]))).toEqual(expected);
  });

  test("passes its folder and variables on to its later lines", () => {
    const { checks } = learn({ ...workflow(["cd api\nexport MODE='a b'\npytest"]), "api/a.py": "" });
    expect(checks).toMatchObject([{ run: "pytest", cwd: "api", env: { MODE: "a b" } }]);
  });
});

describe("a file that cannot be read", () => {
  const BROKEN = ".github/workflows/a.yml";
  test.each<[string, number, RegExp]>([
    ["on: push\njobs:\n  a:\n\tsteps: []\n", 4, /[Tt]abs/],
    ["on: push\njobs:\n  a: *absent\n", 3, /alias/],
    ["on: push\njobs: &a\n  a: *a\n", 1, /circular/],
    ["on: push\n\njobs: []\n", 3, /`jobs`/],
    ["on: push\njobs:\n  a:\n    steps:\n      - name: x\n", 5, /`run` or `uses`/],
    ["on: push\njobs:\n  a:\n    uses: ./absent.yml\n", 4, /absent.yml is not in this project/],
    ["on: push\njobs:\n  a:\n    uses: ./../other/a.yml\n", 4, /not in this project/],
    [`on: push\njobs:\n  a:\n    uses: ./${BROKEN}\n`, 4, /nested too deeply/],
    ["just text", 1, /keys and values/],
    ["o\0n\0", 1, /UTF-8/],
    ["#".repeat(600_000), 1, /at most/],
  ])("case %# is reported with its line, and the rest is used", (text, line, message) => {
    const { checks, problems } = learn({ ...workflow(["pytest"]), [BROKEN]: text });
    expect(problems).toEqual([{ file: BROKEN, line, message: expect.stringMatching(message) }]);
    expect(checks).toMatchObject([{ run: "pytest", file: WORKFLOW }]);
  });

  test("actions that call each other without end are cut short", () => {
    const action = `runs:\n  using: composite\n  steps:\n${"    - uses: ./a\n".repeat(30)}`;
    const { problems } = learn({ ...workflow([{ uses: "./a" }]), "a/action.yml": action });
    expect(problems.at(-1)?.message).toMatch(/only the first/);
  });

  test("CRLF, empty files and comments alone are no fault", () => {
    const text =
      "on: push\r\njobs:\r\n  a:\r\n    steps:\r\n      - run: |\r\n          mypy .\r\n          pytest\r\n";
    const { checks, problems } = learn({ [WORKFLOW]: text, [BROKEN]: "# off\n", ".gitlab-ci.yml": "" });
    expect([checks.map(({ run, line }) => `${line} ${run}`), problems]).toEqual([["5 mypy .", "5 pytest"], []]);
  });
});
