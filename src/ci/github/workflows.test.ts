// biome-ignore-all lint/suspicious/noTemplateCurlyInString: GitHub's expressions look like templates.
import { expect, test } from "vitest";
import { matchesAny } from "../../util/globs.ts";
import { learn, outline, workflow } from "../learn.test-helper.ts";

test.each<[unknown, boolean]>([
  ["push", true],
  [{ pull_request: null }, true],
  [{ push: { branches: ["main"], tags: ["v*"] } }, true],
  [{ push: { tags: ["v*"] } }, false],
  [{ push: { branches: ["release/**"] } }, false],
  [{ pull_request: { types: ["closed"] } }, false],
  [["release", "schedule", "workflow_dispatch", "workflow_call"], false],
])("a workflow on %j guards a push: %s", (on, guards) => {
  expect(outline(workflow(["pytest"], {}, { on }))).toEqual(guards ? ["pytest"] : []);
});

test.each<[object, string[]]>([
  [{ paths: ["**.py", "!docs/**"] }, ["a.py", "src/a.py"]],
  [{ "paths-ignore": ["*.md", "docs/**"] }, ["a.py", "src/a.py", "src/a.md"]],
])("the filter %j selects %j", (filter, selected) => {
  const [check] = learn(workflow(["pytest"], {}, { on: { push: filter } })).checks;
  const paths = ["a.py", "src/a.py", "docs/a.py", "a.md", "src/a.md"];
  expect(paths.filter((path) => matchesAny(check?.when ?? [], path))).toEqual(selected);
});

test.each<[string, string[]]>([
  ["${{ !cancelled() && runner.os == 'Linux' }}", ["pytest"]],
  ["github.event_name == 'push' || github.event.pull_request.head.repo.full_name != github.repository", ["pytest"]],
  ["github.repository == 'a/b' && !contains(github.event.head_commit.message, 'skip')", ["pytest"]],
  ["needs.changes.outputs.python == 'true'", ["pytest"]],
  ["steps.a.outputs.b || (true && always())", ["pytest"]],
  ["startsWith(github.ref, 'refs/tags/')", []],
  ["github.ref == 'refs/heads/main' && vars.A", []],
  ["failure()", []],
  ["needs.release.outputs.created", ["pytest [condition]"]],
  ["steps.cache.outputs.cache-hit != 'true'", ["pytest [condition]"]],
  ["(".repeat(1_999), ["pytest [condition]"]],
  ["a ) (", ["pytest [condition]"]],
])("condition %# is true, false or unknown", (condition, expected) => {
  expect(outline(workflow([{ run: "pytest", if: condition }]))).toEqual(expected);
});

test.each<[string, object, object[]]>([
  ["service", { services: { db: { image: "postgres" } } }, []],
  ["service", {}, [{ uses: "someone/redis-action@v1" }]],
  ["secret", { env: { A: "${{ secrets.A }}" } }, []],
  ["secret", { environment: "production" }, []],
  ["secret", {}, [{ run: "echo KEY=${{ secrets.A }} > .env" }]],
  ["service", { env: { BASE_URL: "https://staging.example.com" } }, []],
  ["ci-value", { env: { A: "${{ github.sha }}" } }, []],
  ["ci-value", { env: { PATH: "tools" } }, []],
  ["ci-files", {}, [{ uses: "actions/download-artifact@v4" }]],
  ["platform", { "runs-on": "windows-latest" }, []],
  ["platform", {}, [{ uses: "dtolnay/rust-toolchain@nightly" }]],
  ["optional", { "continue-on-error": true }, []],
  ["shell", { defaults: { run: { shell: "pwsh" } } }, []],
])("%s keeps a job in CI: %j %j", (obstacle, job, before) => {
  expect(outline(workflow([...before, "pytest"], job))).toEqual([`pytest [${obstacle}]`]);
});

test.each([{ TURBO_TOKEN: "${{ secrets.A }}", TURBO_TEAM: "${{ vars.B }}" }, { UV_PYTHON: "3.9" }])(
  "a check does without %j",
  (env) => {
    expect(learn(workflow(["pytest"], {}, { env })).checks.map((check) => check.env)).toEqual([{}]);
  },
);

test("tests that wait for a deployment stay in CI", () => {
  const jobs = "  a: { environment: preview, steps: [] }\n  b: { needs: a, steps: [{ run: pytest }] }";
  expect(outline({ ".github/workflows/a.yml": `on: push\njobs:\n${jobs}` })).toEqual(["pytest [service]"]);
});

test("a check keeps its folder and its plain variables, from every level", () => {
  const step = { run: "pytest", env: { C: "${{ env.A }}3" } };
  const job = { env: { B: 2 }, defaults: { run: { "working-directory": "./code/api" } } };
  const checkout = { uses: "actions/checkout@v4", with: { path: "code" } };
  const files = { ...workflow([checkout, step], job, { env: { A: 1, FORCE_COLOR: 1 } }), "api/a.py": "" };
  expect(learn(files).checks.map(({ cwd, env }) => [cwd, env])).toEqual([["api", { A: "1", B: "2", C: "13" }]]);
});

test("of a matrix, it takes the ordinary leg that does most", () => {
  const matrix = {
    os: ["windows-latest", "ubuntu-latest"],
    v: ["a", "b", "c"],
    include: [
      { v: "b", lint: true },
      { v: "c", lint: true },
    ],
    exclude: [{ os: "ubuntu-latest", v: "b" }],
  };
  const steps = ["pytest -k ${{ matrix.v }}", { run: "mypy .", if: "matrix.lint" }];
  expect(outline(workflow(steps, { "runs-on": "${{ matrix.os }}", strategy: { matrix } }))).toEqual([
    "pytest -k c",
    "mypy .",
  ]);
});

test("a matrix that CI computes costs only the steps that use it", () => {
  const strategy = { matrix: "${{ fromJSON(needs.a.outputs.b) }}" };
  expect(outline(workflow(["mypy .", "pytest ${{ matrix.a }}"], { strategy }))).toEqual([
    "mypy .",
    "pytest ${CI_VALUE} [ci-value]",
  ]);
});

test("local reusable workflows and composite actions are followed, with their inputs", () => {
  const { checks, ciOnly } = learn({
    ".github/workflows/a.yml": `on: push
jobs:
  a: { uses: ./.github/workflows/b.yml, with: { folder: src } }
  b: { uses: someone/else/.github/workflows/c.yml@v1 }`,
    ".github/workflows/b.yml": `on: { workflow_call: { inputs: { folder: {}, slow: { default: false } } } }
jobs:
  a:
    steps:
      - { uses: ./lint, with: { path: "\${{ inputs.folder }}" } }
      - { run: pytest, if: inputs.slow }`,
    "lint/action.yaml": `inputs: { path: {}, flag: { default: --strict } }
runs:
  using: composite
  steps:
    - { run: "mypy \${{ inputs.flag }} \${{ inputs.path }}", shell: bash }`,
  });
  expect(checks).toMatchObject([{ run: "mypy --strict src", file: "lint/action.yaml", line: 5 }]);
  expect(ciOnly).toMatchObject([{ obstacle: "action", line: 4 }]);
});

test("an action that only runs a tool is that tool, and is vetted like it", () => {
  const steps = [
    { uses: "golangci/golangci-lint-action@v8", with: { args: "--timeout 5m" } },
    { uses: "astral-sh/ruff-action@v3", with: { args: "check --fix" } },
    { uses: "someone/lint-action@v1" },
    { uses: "actions/setup-go@v5" },
  ];
  expect(outline(workflow(steps))).toEqual([
    "golangci-lint run --timeout 5m",
    "ruff check --fix [rewrites]",
    "someone/lint-action [action]",
  ]);
});
