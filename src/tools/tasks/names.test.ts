import { expect, it } from "vitest";
import { isUmbrellaName, kindsNamedBy } from "./index.ts";

it.each<[string, string[]]>([
  ["test test:unit e2e run-tests integrationTest test:ci py312 test:build", ["tests"]],
  ["type-check typecheck tsc check:types test:types lint:tsc", ["typecheck"]],
  ["lint lint:fix check:lint format:check fmt-check test:lint", ["lint"]],
  ["build compile build:types build:test", ["build"]],
  ["deploy deploy:test", ["deploy"]],
  ["build-and-test", ["build", "tests"]],
  ["check ci verify dev start format latest contest test:setup install-linter generate:types clean-build", []],
])("%s suggest %j", (names, kinds) => {
  for (const name of names.split(" ")) expect(kindsNamedBy(name), name).toEqual(kinds);
});

it.each([
  ["check ci verify validate all precommit pre-commit check:all ci:local check:web run-checks", true],
  ["test dev check:types test:all build:ci run commit check-deps", false],
])("%s are umbrellas: %s", (names, expected) => {
  for (const name of names.split(" ")) expect(isUmbrellaName(name), name).toBe(expected);
});
