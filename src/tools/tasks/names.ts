import type { ProvableKind } from "../../model/check.ts";
import { isListed } from "../../util/tables.ts";

const WORDS: [ProvableKind, string][] = [
  [
    "tests",
    "test tests unittest unittests unit spec specs e2e integration smoke coverage cov jest vitest pytest mocha rspec phpunit playwright cypress doctest",
  ],
  ["typecheck", "typecheck typechecks typechecking types type typing tsc mypy pyright flow"],
  [
    "lint",
    "lint lints linter linters linting eslint stylelint oxlint biome ruff flake8 pylint clippy rubocop vet golangci shellcheck phpstan",
  ],
  ["build", "build compile bundle dist assemble"],
  ["deploy", "deploy publish"],
];
const FORMATTERS = "format fmt prettier black";
/** They make `install-linter` and `test:setup` chores, whatever else the name holds. */
const CHORES =
  "install setup prepare clean gen generate codegen seed reset up down start stop serve server report open deps teardown";
const UMBRELLAS = "check checks ci verify validate all precommit prepush preflight qa quality default gate";
const QUALIFIERS = "run full quick fast local pre commit push";

/** What a task's name suggests that it proves. The name is a hint, for when its commands cannot be seen. */
export function kindsNamedBy(name: string): ProvableKind[] {
  const parts: string[][] = [[]];
  for (const word of wordsIn(name)) {
    if (word === "and") parts.push([]);
    else parts.at(-1)?.push(word);
  }
  return [...new Set(parts.flatMap((words) => kindOf(words) ?? []))];
}

/** A name such as `check` or `ci`, which may stand for any of the project's checks. */
export function isUmbrellaName(name: string): boolean {
  const words = wordsIn(name);
  const umbrella = (word: string) => isListed(UMBRELLAS, word);
  if (words.length > 0 && words.every((word) => umbrella(word) || isListed(QUALIFIERS, word))) {
    return words.some(umbrella) || (words[0] === "pre" && words.length > 1);
  }
  // `check:web` is one; `check:lint` and `check-deps` say what they are.
  return umbrella(words[0] ?? "") && kindsNamedBy(name).length === 0 && !words.some((word) => isListed(CHORES, word));
}

/** The first telling word decides (`deploy:test`), unless a later one narrows it (`test:types`). */
function kindOf(words: string[]): ProvableKind | undefined {
  if (words.some((word) => isListed(CHORES, word))) return undefined;
  const kinds = words.flatMap((word) => WORDS.find(([, list]) => isListed(list, word))?.[0] ?? []);
  const [first] = kinds;
  if (first === "tests" || first === "lint")
    return kinds.find((kind) => kind === "typecheck") ?? kinds.find((kind) => kind === "lint") ?? first;
  if (first) return first;
  if (words.includes("check") && words.some((word) => isListed(FORMATTERS, word))) return "lint";
  // tox names its test environments after the interpreter.
  return /^py(?:py)?\d*$/.test(words[0] ?? "") ? "tests" : undefined;
}

function wordsIn(name: string): string[] {
  return name
    .slice(0, 200)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
}
