import { expect, it } from "vitest";
import { echoedCommands } from "./index.ts";

it.each<[string, string[]]>([
  ["\n> r@1.0.0 test\n> node -v\n\nv20.20.2\n", ["node -v"]],
  ["\r\n> @x/a@1.0.0 test /p/a\r\n> CI=1 jest\r\n", ["CI=1 jest"]],
  ["\n> test\n> vitest run\n\n", ["vitest run"]],
  ["yarn run v1.22.22\n\u001b[2m$ tsc --noEmit\u001b[22m\n", ["tsc --noEmit"]],
  ["packages/a test:u$ jest\npackages/b test:u$ jest", ["jest"]],
  ["@x/a:test:u: > @x/a@1.0.0 test:u\n@x/b:test:u: cache miss\n@x/a:test:u: > jest", ["jest"]],
  ["[test] > r@1.0.0 test\n[test] > jest", ["jest"]],
  ["> nx run shop:lint\n\n> eslint .\n", ["eslint ."]],
  ["[lint] $ golangci-lint run", ["golangci-lint run"]],
  ["task: [t] go test ./...", ["go test ./..."]],
  ["py311: commands[0]> pytest -q", ["pytest -q"]],
  ["nox > Running session t\nnox > uv binary not found.\nnox > mypy .", ["mypy ."]],
  ["Poe => pytest", ["pytest"]],
  ["+ cd api\n+ cargo test", ["cargo test"]],
  ["  11 | a\n> 12 | expect(x)\n> 13 | b", []],
  [">       assert x == 1\nE       assert 2 == 1", []],
  ["> Note\n> pytest is needed", []],
  ["> Task :test\n> Task :build", []],
  ["3a4,5\n> make\n> make test", []],
  ["```sh\n$ npm test\n```", []],
  ["devDependencies:\n+ vitest 3.0.0\n+ pytest==8.0", []],
  ["--- a\n@@ -1 +1 @@\n+ npm test", []],
  ["$ 12.50 in total", []],
  ["> r@1.0.0 test\n", []],
  ["  $ npm test", []],
  ["+ Received", []],
  ["", []],
])("finds in %j the commands %j", (output, commands) => {
  expect(echoedCommands(output)).toEqual(commands);
});

it("is bounded in number", () => {
  expect(echoedCommands(Array.from({ length: 1000 }, (_, at) => `$ run ${at}`).join("\n"))).toHaveLength(40);
});
