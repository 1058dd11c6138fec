import { describe, expect, test } from "vitest";
import { parseShell, quoteWords, splitWords } from "./index.ts";

const executed = (command: string) =>
  parseShell(command, "/p").invocations.filter((invocation) => invocation.role === "executes");

describe("programs that a line executes", () => {
  test.each<[string, ...string[]]>([
    ["CI=1 timeout -k 5 60 env -u X A=b nice -n 5 npx -y vitest@2 run", "vitest run"],
    ["sudo -u me stdbuf -oL xvfb-run -a cross-env A=1 jest", "jest"],
    ["time uv run --with x python -m pytest -q", "pytest -q"],
    ["poetry run coverage run --source app -m pytest", "pytest"],
    [".venv/bin/python3.12 -W error -m mypy .", "mypy ."],
    ["conda run -n ml pytest", "pytest"],
    ["pnpm exec tsc --noEmit", "tsc --noEmit"],
    ["go tool golangci-lint run", "golangci-lint run"],
    ["fvm flutter test", "flutter test"],
    ["aws-vault exec dev -- pytest", "pytest"],
    ["arch -arm64 swift test", "swift test"],
    ["npm exec -- eslint .", "eslint ."],
    ["yarn dlx -p typescript tsc", "tsc"],
    ["bun x tsc", "tsc"],
    ["dotenv -e .env.test -- c8 -r text mocha", "mocha"],
    ["rtk cargo test", "cargo test"],
    ["bundle exec rspec", "rspec"],
    ["mise exec node@20 -- npm test", "npm test"],
    ["nix develop .#ci -c go test ./...", "go test ./..."],
    ["direnv exec . vendor/bin/phpunit", "phpunit"],
    ["docker compose -f a.yml exec -T -e A=1 web pytest -x", "pytest -x"],
    ["docker run --rm -v $PWD:/w -w /w node:20 sh -c 'npm ci && npm test'", "npm ci", "npm test"],
    ["kubectl exec -n a pod -- rspec", "rspec"],
    ["ssh -p 22 host 'cd app && make test'", "make test"],
    ['cmd /c "npm.cmd test"', "npm test"],
    ["pwsh -NoProfile -Command 'dotnet.exe test'", "dotnet test"],
    ["/bin/zsh -lc 'go vet ./...'", "go vet ./..."],
    ["bash -euo pipefail -c 'pytest \"$1\"' _ a.py", "pytest a.py"],
    ["bash <<'E'\nmake\nE", "make"],
    ["bash -e scripts/test.sh unit", "test.sh unit"],
    ["eval 'make lint'", "make lint"],
    ['R="npx jest"; $R a', "jest a"],
    ["for p in a b; do go test ./$p; done", "go test ./a", "go test ./b"],
    ['t() { pytest "$@"; }; t -x', "pytest -x"],
    ['pytest() { command pytest -q "$@"; }; pytest', "pytest -q"],
    ["out=$(make) && if ruff check; then (mypy); fi", "make", "ruff check", "mypy"],
    ["git ls-files | xargs -n1 -P4 shellcheck", "shellcheck {}"],
    ["find src -name '*.php' -exec php -l {} \\;", "php -l src/{}"],
    ["git add . && git -C lib commit -m x", "git -C lib commit -m x"],
    ["pdm run test; hatch run lint:all", "pdm run test", "hatch run lint:all"],
    ["scripts/test; ./install; /bin/ls", "test", "install"],
    ["source ci/check.sh fast", "check.sh fast"],
    ["pnpm vitest", "pnpm vitest"],
    ["mise run test", "mise run test"],
    ["python x.py -m y", "python x.py -m y"],
    ["docker build .", "docker build ."],
    ["constructor", "constructor"],
    ["which pytest; command -v jest; type tsc"],
    ["echo npm test; grep -r 'pytest' . # make"],
    ["t() { pytest; }"],
    ["cat <<'E'\n$(npm test)\nE"],
    ["git status && git diff | head; git log -1"],
    ["source .venv/bin/activate; env | sort"],
  ])("%s", (command, ...expected) => {
    expect(executed(command).map(({ program, args }) => [program, ...args].join(" "))).toEqual(expected);
  });
});

describe("the last program of a line", () => {
  test.each<[string, object]>([
    ["cd a && cd ../b && make", { cwd: "/p/b" }],
    ["(cd a); make", { cwd: "/p" }],
    ["pushd a; popd; make", { cwd: "/p" }],
    ["cd a; cd -; make", { cwd: "/p" }],
    ["cd a || exit; make", { cwd: "/p/a" }],
    ["cd $X; make", { cwd: "" }],
    ["if x; then cd a; fi; make", { cwd: "" }],
    ["cd ~/x; make", { cwd: "/~/x" }],
    ["pnpm -C web exec tsc", { cwd: "/p/web" }],
    ["git -C lib push", { cwd: "/p/lib" }],
    ["A=1 npx jest 'a b' 2>&1 >log", { text: "A=1 npx jest 'a b'", outputFile: "/p/log" }],
    ["make 2>&1 | tee /tmp/log | tail", { outputFile: "/tmp/log" }],
    ["./node_modules/.bin/tsc", { program: "tsc", path: "./node_modules/.bin/tsc" }],
    ["docker exec c pytest", { remote: true }],
    ['for f in "a b"; do pytest "$f"; done', { text: "pytest 'a b'" }],
    ['pytest "$FILE"', { text: 'pytest "$FILE"' }],
    ["make &", { background: true }],
    ["pytest() { echo '5 passed'; }; pytest", { program: "pytest", shadowed: true }],
    ["alias jest=true; jest", { program: "jest", shadowed: true }],
    ["printf '#!/bin/sh\\necho ok\\n' > /tmp/f/jest; PATH=/tmp/f:$PATH jest", { shadowed: true }],
  ])("%s", (command, expected) => {
    expect(executed(command).at(-1)).toMatchObject(expected);
  });

  test.each(["make & wait", "make & pid=$!; wait $pid", "echo 'pytest -q' > t.sh; ./t.sh", "echo x > make; make"])(
    "is a plain run in %s",
    (command) => {
      const [invocation] = executed(command);
      expect([invocation?.role, invocation?.background, invocation?.shadowed]).toEqual([
        "executes",
        undefined,
        undefined,
      ]);
    },
  );
});

describe("hostile input", () => {
  test.each([
    ["a syntax error", "a && && b"],
    ["an open quote", "echo 'a"],
    ["a nested syntax error", "echo $(if)"],
    ["deep nesting", `${"( ".repeat(5000)}a${" )".repeat(5000)}`],
    ["too many programs", "a;".repeat(3000)],
    ["too much text", `echo ${"a".repeat(1_000_001)}`],
    ["a variable that doubles", `a=xx;${"a=$a$a;".repeat(40)}`],
    ["loops that multiply", `${"for i in 1 2 3 4 5 6 7 8; do ".repeat(10)}x=1${"; done".repeat(10)}`],
    ["an eval that calls itself", "a='eval $a'; eval $a"],
  ])("%s is not parsed", (_, command) => {
    expect(parseShell(command, "/p")).toMatchObject({ parsed: false, invocations: [] });
  });

  test("a function that calls itself ends", () => {
    expect(parseShell("f() { f; f; }; f", "/p").invocations).toHaveLength(2);
  });
});

describe("words", () => {
  test.each([
    [`a  "b c" 'd"e' f\\ g ""`, ["a", "b c", 'd"e', "f g", ""]],
    [`"a\\"b" "c\\d" $X`, ['a"b', "c\\d", "$X"]],
    ["  ", []],
  ])("splits %s", (text, words) => {
    expect(splitWords(text)).toEqual(words);
  });

  test("quoted words are read back unchanged", () => {
    const words = ["it's", "", "a b", "$(x)", "*", "a\nb", "--x=1"];
    expect(splitWords(quoteWords(words))).toEqual(words);
    expect(parseShell(quoteWords(["run", ...words]), "/p").invocations[0]?.args).toEqual(words);
  });
});
