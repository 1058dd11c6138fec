import { splitList } from "../util/word-list.ts";

/** Programs whose name alone says what they check. */
export const TOOLS = {
  tests: `pytest, py.test, jest, vitest, mocha, jasmine, karma, ava, rspec, minitest, phpunit, pest, unittest,
    nextest, ctest, gtest, googletest, playwright, cypress, tox, nox, junit, testng, xunit, nunit, exunit, xctest,
    bats, ginkgo, gotestsum, behave, cucumber, testthat, busted, doctest, doctests, surefire, pester, kotest,
    scalatest, testcafe, webdriverio, wdio, detox, spock, qunit, codeception, catch2, mstest, espresso, xcuitest,
    nosetests`,
  build: `webpack, esbuild, rollup, tsup, xcodebuild, msbuild, cmake, ninja, javac, gcc, clang, rustc, sphinx-build,
    xcode, turbopack, rspack, parcel, meson`,
  lint: `eslint, biome, ruff, flake8, pylint, clippy, golangci-lint, golangci, rubocop, stylelint, oxlint, shellcheck,
    markdownlint, yamllint, hadolint, actionlint, ktlint, detekt, swiftlint, checkstyle, credo, phpcs, staticcheck,
    vet, clang-tidy, tflint, luacheck, sqlfluff, golint, standardrb, tslint, pycodestyle, cppcheck, spotbugs,
    php_codesniffer, pmd, pydocstyle, scalafix, hlint, clj-kondo, ansible-lint, commitlint, swiftformat, pint,
    php-cs-fixer, pyflakes, xo, brakeman, solhint, lintr, scalafmtcheck, scalafmtcheckall, spotlesscheck, ktlintcheck`,
  typecheck: `tsc, tsgo, vue-tsc, svelte-check, mypy, pyright, basedpyright, pyre, pyrefly, pytype, sorbet, srb,
    phpstan, psalm, dialyzer, steep`,
};

/** They count as linters when they only check. */
export const FORMATTERS = "prettier, gofmt, rustfmt, gofumpt, goimports, isort, clang-format, dprint";

const CHECK_ONLY_OPTIONS = [
  "--check",
  "-l",
  "--set-exit-if-changed",
  "--verify-no-changes",
  "--check-formatted",
  "--dry-run",
  "-check",
  "--check-only",
];

export const LAUNCHERS = `npm, pnpm, yarn, bun, bunx, npx, deno, node, cargo, go, make, just, task, mise, turbo, nx, uv,
  uvx, poetry, python, python3, mvn, mvnw, ./mvnw, maven, gradle, gradlew, ./gradlew, dotnet, swift, mix, rake, rails,
  bundle, composer, php, flutter, dart, docker, vite, next, ng, bazel, sbt, zig, hatch, pdm, lein, stack, cabal`;

const SUBCOMMANDS = {
  tests: "test, tests, spec, specs, e2e, unit, integration, coverage",
  build: "build, compile, assemble, package",
  lint: "lint, linter, analyze",
  typecheck: "typecheck, typechecks, types, type, typing",
};

/** Alone in code marks, they name a field or a folder more often than a script. */
const EVERYDAY_NAMES = ["type", "types", "typing", "spec", "specs", "unit", "package", "coverage", "integration"];

const INSPECTING = `git, gh, cat, ls, grep, rg, find, echo, cd, rm, mv, cp, mkdir, sed, curl, head, tail, diff, jq, wc,
  export, source, pip, brew, apt`;

let known:
  | ({ kindOf: Map<string, string> } & Record<"tools" | "formatters" | "launchers" | "others", Set<string>>)
  | undefined;

export interface NamedCheck {
  kinds: string[];
  command?: string;
  /** The test or test file that the code names. */
  target?: string;
}

/** What a piece of inline code stands for, if it is a command, a test or a test file. */
export function readCode(code: string): NamedCheck | undefined {
  if (code.length > 400) return undefined;
  const kinds = new Set(code.split("&&").flatMap((part) => kindsOfCommand(part.trim())));
  if (kinds.size > 1) kinds.delete("verified");
  if (kinds.size > 0) return { kinds: [...kinds], command: code };
  return namesTest(code) ? { kinds: ["tests"], target: code } : undefined;
}

export function namesTest(name: string): boolean {
  if (name.includes(" ")) return false;
  return /^Test[A-Z_]|(?:^|[/:])test_|[._](?:test|spec)(?:\.|$)|[a-z](?:Tests?|Spec)(?:\.\w+)?$|^tests?\//.test(name);
}

function kindsOfCommand(command: string): string[] {
  known ??= {
    kindOf: new Map(
      [...Object.entries(TOOLS), ...Object.entries(SUBCOMMANDS)].flatMap(([kind, list]) =>
        splitList(list).map((word) => [word, kind] as const),
      ),
    ),
    tools: new Set(Object.values(TOOLS).flatMap(splitList)),
    formatters: new Set(splitList(FORMATTERS)),
    launchers: new Set(splitList(LAUNCHERS)),
    others: new Set(splitList(INSPECTING)),
  };
  const { kindOf, tools, formatters, launchers, others } = known;
  // Gradle tasks are in camel case: "assembleDebug".
  const words = (command.includes("gradle") ? command.replace(/(?<=[a-z])(?=[A-Z])/g, "-") : command)
    .toLowerCase()
    .split(" ");
  while (words[0]?.includes("=") || words[0] === "$") words.shift();
  const program = baseName(words[0] ?? "");
  if (words.some((word) => word === "format" || word === "fmt" || word === "black" || formatters.has(word))) {
    return [words.some((word) => CHECK_ONLY_OPTIONS.includes(word)) ? "lint" : "verified"];
  }
  const tool = words.map(baseName).find((word) => tools.has(word));
  if (words.includes("install") && program !== "mvn") return [];
  if (tool && !(others.has(program) && !command.includes("|"))) {
    return [kindOf.get(tool) ?? ""];
  }
  if (program === "git" && (words[1] === "commit" || words[1] === "push")) return [words[1]];
  if (command.startsWith("gh pr checks")) return ["ci"];
  if (words.length > 1 && words.slice(1, 3).some((word) => word.split(":")[0] === "deploy")) return ["deploy"];
  if (others.has(program)) return words.length > 1 ? ["verified"] : [];
  if (["cargo", "deno", "flow", "ty"].includes(program) && words.includes("check")) return ["typecheck"];
  if (program.startsWith("mvn") && words.includes("verify")) return ["build"];

  const isScript = (words[0]?.startsWith("./") && program !== "...") || program.endsWith(".sh");
  const isCommand = launchers.has(program) || isScript || (words.length > 1 && /^[a-z][\w-]*$/.test(program));
  if (!isCommand && EVERYDAY_NAMES.includes(command)) return [];
  if (!isCommand && (words.length > 1 || /[./_(]/.test(command) || command !== command.toLowerCase())) return [];
  const kinds: string[] = [];
  for (const word of isScript ? [program, ...words.slice(1)] : words) {
    if (kinds.length > 0 && !kindOf.has(word) && !program.startsWith("gradle")) break;
    if (word.includes("/") || (word.startsWith("-") && word !== "--test")) continue;
    const found = word.split(/[-:_.]/).flatMap((part) => kindOf.get(part) ?? []);
    if (found[0] && (isCommand || kindOf.has(word.replace("-check", "").split(":")[0] ?? ""))) {
      kinds.push(found.includes("typecheck") ? "typecheck" : found[0]);
    }
  }
  if (kinds.length === 0 && program === "make" && words.every((word, at) => !at || word === "all" || word[0] === "-")) {
    return ["build"];
  }
  return kinds.length === 0 && isCommand && (words.length > 1 || isScript) ? ["verified"] : kinds;
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
