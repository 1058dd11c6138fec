import { describe, expect, it } from "vitest";
import type { Invocation } from "../../model/invocation.ts";
import { NO_FILES, type ProjectFiles } from "../../model/workspace.ts";
import { basename, relativeTo } from "../../util/paths.ts";
import { expandTask } from "./index.ts";
import { memoryFiles } from "./memory-files.test-helper.ts";

const PROJECT = memoryFiles({
  "package.json": {
    name: "root",
    workspaces: ["packages/*"],
    scripts: {
      pretest: "tsc",
      test: "vitest run",
      "lint:js": "eslint .",
      "lint:css": "stylelint .",
      "lint:js:fix": "eslint --fix",
    },
  },
  "packages/web/package.json": { name: "@x/web", dependencies: { "@x/api": "*" }, scripts: { test: "jest" } },
  "packages/api/package.json": { name: "@x/api", scripts: { test: "mocha", build: "tsup" } },
  "node_modules/.bin/knip": "#!/bin/sh\nexec node knip.js",
  "turbo.json": '{ // cached\n "tasks": { "test": { "dependsOn": ["^build"] } } }',
  "nx.json": {},
  "apps/shop/project.json": {
    targets: { test: { executor: "@nx/jest:jest" }, lint: { command: "eslint {projectRoot}" } },
  },
  "deno.json": { tasks: { fmt: "deno fmt --check", ok: { command: "deno test", dependencies: ["fmt"] } } },
  "composer.json": {
    scripts: { test: ["Composer\\Config::disableProcessTimeout", "phpunit"], all: ["@test", "A\\B::c"] },
  },
  "pyproject.toml": `[tool.poe.tasks]\ntest = "pytest"\nall = ["test", { cmd = "mypy ." }]\ncode = { script = "a:b" }
[tool.pdm.scripts]\npre_test = "ruff check"\ntest = { cmd = "pytest {args:tests}" }`,
  Makefile: `PY ?= python3
FLAGS := -q
FLAGS += -x
include tools.mk
.PHONY: test
all: lint test ## everything
test: input.txt
\t@$(PY) -m pytest $(FLAGS) \\
\t  $(ARGS)
lint:
\t-ruff check .
ifeq ($(STRICT),1)
\tmypy .
else
\t@echo "$$HOME skipped"
endif
sub: ; $(MAKE) -C packages/api test
test-%:
\tgo test ./$*/... $(shell cat flags)
odd:
\t$(foreach x,a b,run $(x);)
loop: loop
\t$(LOOP)
LOOP = $(LOOP)$(LOOP)
`,
  "tools.mk": "define check\n\tcargo $(1)\nendef\nrust:\n\t$(call check,clippy)\n",
  "input.txt": "",
  justfile: `runner := "cargo"
alias t := test
# everything
check: lint (test "unit") && done
test *args:
    {{runner}} test {{ args }}
@lint level="warn":
    -cargo clippy -- -{{level}}
done:
    #!/usr/bin/env python3
    print("done")
[working-directory: 'web']
web:
    @npm test
`,
  "Taskfile.yml": `version: '3'
includes:
  web:
    taskfile: ./web
    dir: ./web
vars:
  PKG: ./... # all
tasks:
  default:
    deps: [lint]
    cmds:
    - task: test
  test:
    aliases: [t]
    desc: "Run: everything"
    cmds:
      - go test {{.PKG}} {{.CLI_ARGS}}
  lint:
    cmds:
      - cmd: 'go vet ./...'
        ignore_error: true
      - |
        gofmt -l .
        echo done: ok
  short: go build {{.MISSING}}
`,
  "web/Taskfile.yml": "tasks:\n  test:\n    - task: build\n    - vitest\n  build: vite build\n",
  "mise.toml": `[tasks]\nfmt = "gofmt -l ."\n[tasks.ci]\ndepends = ["fmt", "test:*"]
[tasks."test:go"]\nrun = ["go vet", "go test"]\ndir = "{{config_root}}/api"\nalias = "t"`,
  "mise-tasks/lint/_default": '#!/bin/sh\n#MISE depends=["fmt"]\nshellcheck x',
  "scripts/test.sh": 'cd "$(dirname "$0")/.."; pytest "$@"',
  "scripts/wrapped.sh": 'run() { "$@"; }; run pytest',
  "bin/check": "#!/usr/bin/env bash\nmake",
  "bin/tool": "#!/usr/bin/env python3\nprint()",
  gradlew: "#!/bin/sh\njava",
});

function expand(line: string, files: ProjectFiles = PROJECT, more: Partial<Invocation> = {}) {
  const [path = "", ...args] = line.split(" ").map((word) => word.replaceAll("·", " "));
  const invocation = { program: basename(path), path, args, cwd: "/p", text: line, writes: [], reads: [] };
  return expandTask({ ...invocation, role: "executes", ...more }, files);
}

/** Each command, behind its folder if that is not the top; a final `?` for an incomplete list. */
function resolved(line: string, more: Partial<Invocation> = {}): string[] | undefined {
  const task = expand(line, PROJECT, more);
  const commands = task?.commands?.map(({ command, cwd }) =>
    cwd === "/p" ? command : `${relativeTo("/p", cwd)}: ${command}`,
  );
  return commands && !task?.complete ? [...commands, "?"] : commands;
}

const API = "packages/api: mocha";
const WEB = "packages/web: jest";

describe("expandTask", () => {
  it.each<[string, string[]]>([
    ["npm test", ["tsc", "vitest run"]],
    ["npm run -s test --silent -- -t a·b", ["tsc", "vitest run -t 'a b'"]],
    ["npm --prefix packages/web t a.js", [`${WEB} a.js`]],
    ["npm test -w @x/api", [API]],
    ["npm run test --workspaces --if-present", [WEB, API]],
    ["npm test -ws", [WEB, API]],
    ["pnpm lint:js --quiet", ["eslint . --quiet"]],
    ["pnpm -r test", [WEB, API]],
    ["pnpm --filter web... run test", [WEB]],
    ["pnpm --filter=./packages/* --filter !@x/web test", [API]],
    ["pnpm -F api exec tsc --noEmit", ["packages/api: tsc --noEmit"]],
    ["pnpm vitest run a.ts", ["vitest run a.ts"]],
    ["pnpm knip", ["knip"]],
    ["yarn -s jest", ["jest"]],
    ["yarn --cwd packages/api run test", [API]],
    ["yarn workspace @x/web test --ci", [`${WEB} --ci`]],
    ["yarn workspaces foreach -A --exclude @x/web run test", [API]],
    ["bun run test", ["tsc", "vitest run"]],
    ["bun --filter * test", [WEB, API]],
    ["node --run test -- a", ["vitest run a"]],
    ["run-p lint:*", ["eslint .", "stylelint ."]],
    ["concurrently -n a,b npm:lint:*(!fix) tsc·-b", ["npm run lint:js", "npm run lint:css", "tsc -b"]],
    ["turbo run test --filter=web", ["packages/api: tsup", WEB]],
    ["turbo @x/api#test -- -g x", [`${API} -g x`]],
    ["lerna run test --scope @x/api", [API]],
    ["nx test shop", ["apps/shop: jest"]],
    ["nx run shop:lint", ["eslint /p/apps/shop"]],
    ["nx run-many -t test build -p web", [WEB, "?"]],
    ["deno task ok -A", ["deno fmt --check", "deno test -A"]],
    ["composer test -- --filter A", ["phpunit --filter A"]],
    ["composer run all", ["composer run-script test", "?"]],
    ["poe all", ["pytest", "mypy ."]],
    ["pdm run test a.py", ["ruff check", "pytest a.py"]],
    ["make test -j 4", ["python3 -m pytest -q -x"]],
    ["make lint test STRICT=1 PY=py ARGS=a.py", ["ruff check . || true", "mypy .", "py -m pytest -q -x  a.py"]],
    ["make lint", ["ruff check . || true", 'echo "$HOME skipped"']],
    ["make", ["cargo clippy"]],
    ["make sub", ["make -C packages/api test"]],
    ["make test-api", ["go test ./api/... $(cat flags)"]],
    ["make odd", ["${UNKNOWN}", "?"]],
    ["make -n test", []],
    ["just", ["cargo clippy -- -warn || true", "cargo test", "?"]],
    ["just runner=cross t a b", ["cross test a b"]],
    ["just lint deny web", ["cargo clippy -- -deny || true", "web: npm test"]],
    ["task", ["go vet ./... || true", "gofmt -l .\necho done: ok", "go test ./..."]],
    ["task t PKG=./a -- -v", ["go test ./a -v"]],
    ["task web:test", ["web: vite build", "web: vitest"]],
    ["task short", ["go build ${UNKNOWN}", "?"]],
    ["mise run ci", ["gofmt -l .", "api: go vet", "api: go test"]],
    ["mise t -- -v ::: fmt", ["api: go vet", "api: go test -v", "gofmt -l ."]],
    ["mise run lint", ["gofmt -l .", "/p/mise-tasks/lint/_default"]],
    ["./scripts/test.sh -k a", ['cd "/p/scripts/.."; pytest -k a']],
    ["scripts/wrapped.sh", ['run() { "$@"; }; run pytest']],
    ["bin/check", ["#!/usr/bin/env bash\nmake"]],
  ])("resolves %s", (line, commands) => {
    expect(resolved(line)).toEqual(commands);
  });

  it.each([
    "npm install",
    "npm run",
    "npm ls test",
    "pnpm add -D test",
    "pnpm i",
    "yarn",
    "yarn workspaces list",
    "bun test",
    "bun build a.ts",
    "bun run a.ts",
    "node a.js --run test",
    "deno test",
    "composer install",
    "mise install",
    "mise tasks",
    "nx graph",
    "turbo prune",
    "pdm run pytest",
    "pytest",
    "constructor",
    "bin/tool",
    "./gradlew test",
    "node_modules/.bin/knip",
  ])("finds no task in %s", (line) => {
    expect(expand(line)).toBeUndefined();
  });

  it.each([
    "npm run constructor",
    "pnpm missing",
    "npm test -w missing",
    "turbo lint",
    "nx e2e shop",
    "make missing",
    "just missing",
    "task missing",
    "mise run missing",
    "poe code",
    "./missing.sh",
    "make -C $DIR test",
  ])("cannot see into %s", (line) => {
    expect(expand(line)).toMatchObject({ commands: undefined, complete: false });
  });

  it.each<[string, object]>([
    ["npm run test:unit --prefix web -- a.js", { names: ["test:unit"], cwd: "/p/web", args: ["a.js"] }],
    ["pnpm -F api test -- a", { names: ["test"], packages: ["api"], args: ["a"] }],
    ["yarn workspace web lint", { names: ["lint"], packages: ["web"] }],
    ["turbo run lint web#test", { names: ["lint", "test"], packages: ["web"] }],
    ["nx affected -t lint test", { names: ["lint", "test"], packages: ["[affected]"] }],
    ["nx test shop", { names: ["test"], packages: ["shop"] }],
    ["make -C api -j8 lint test", { names: ["lint", "test"], cwd: "/p/api" }],
    ["tox -e py312,lint -- -k a", { names: ["py312", "lint"], args: ["-k", "a"] }],
    ["nox -s tests lint", { names: ["tests", "lint"] }],
    ["rake test TEST=a.rb", { names: ["test"], args: ["a.rb"] }],
    ["ci/run-tests.sh fast", { names: ["run-tests"], args: ["fast"] }],
  ])("reads %s without any files", (line, fields) => {
    expect(expand(line, NO_FILES)).toMatchObject({ commands: undefined, complete: false, ...fields });
  });

  it("uses the nearest package, and no files for a remote or unknown folder", () => {
    expect(resolved("npm test", { cwd: "/p/packages/web/src" })).toEqual([WEB]);
    expect(resolved("npm test", { remote: true })).toBeUndefined();
    expect(resolved("npm test", { cwd: "" })).toBeUndefined();
  });

  it("gives up on a variable that contains itself", () => {
    expect(expand("make loop")?.complete).toBe(false);
  });

  it.each(["$(", "{{", "[", "- ", "a: ", " ", "a:\n", "'", "\\\n", "A+=$(A)\n", "ifdef A\n"])(
    "finishes on files made of %j",
    (unit) => {
      const text = `test:\n\t${unit.repeat(200_000 / unit.length)}`;
      const files = { ...NO_FILES, read: (path: string) => (path.startsWith("/p/") ? text : undefined) };
      for (const line of ["make test", "just test", "task test", "mise run test", "pnpm -r test", "./test.sh"]) {
        expect(expand(line, files)?.names).toEqual(["test"]);
      }
    },
  );
});
