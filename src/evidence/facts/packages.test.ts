import { edit, PASS, sh } from "../../gates/claims/session.test-helper.ts";
import { judges } from "../../gates/claims/table.test-helper.ts";

const files = {
  "package.json": '{ "workspaces": ["packages/*"] }',
  "packages/api/package.json": '{ "name": "api", "scripts": { "test": "jest" } }',
  "packages/web/package.json": '{ "name": "web", "scripts": { "test": "jest" } }',
};

judges(
  ["src/a.test.ts", "-- --testPathPattern web", "-- --testPathPattern users"].flatMap((args) =>
    Object.entries({ web: "supported", api: "stale" }).map(([changed, expected]) => [
      `api's tests with ${args}, then a change in ${changed}`,
      [sh(`pnpm --filter api test ${args}`, PASS), edit(`packages/${changed}/src/a.ts`)],
      "The api tests pass.",
      expected,
      { files },
    ]),
  ),
);
