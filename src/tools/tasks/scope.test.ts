import { expect, test } from "vitest";
import { NO_FILES } from "../../model/workspace.ts";
import { parseShell } from "../shell/index.ts";
import { compilesNothing, crateSelection, expandTask } from "./index.ts";
import { memoryFiles } from "./memory-files.test-helper.ts";

const invocation = (command) => parseShell(command, "/p").invocations[0];
const files = memoryFiles({
  "package.json": { workspaces: ["packages/*"] },
  "nx.json": {},
  "packages/a/package.json": { name: "@demo/core", scripts: { test: "vitest" } },
  "packages/b/package.json": { name: "web", scripts: { test: "vitest" } },
  "Cargo.toml": '[workspace]\nmembers = ["crates/*"]',
  "crates/a/Cargo.toml": '[package]\nname = "demo-core"',
  "crates/b/Cargo.toml": '[package]\nname = "demo-cli"',
  "tsconfig.json": { files: [], references: [{ path: "./app.json" }] },
  "app.json": { include: ["src"] },
  "mixed.json": { files: [], include: ["src"], references: [{ path: "./app.json" }] },
});

test.each([
  ["pnpm --filter @demo/core test", ["/p/packages/a"]],
  ["pnpm --filter web exec vitest", ["/p/packages/b"]],
  ["pnpm --filter '!web' test", ["/p/packages/a"]],
  ["npm test -w web", ["/p/packages/b"]],
  ["npm test -w packages/a", ["/p/packages/a"]],
  ["yarn workspace web test", ["/p/packages/b"]],
  ["turbo run test --filter=web", ["/p/packages/b"]],
  ["turbo run web#test", ["/p/packages/b"]],
  ["nx test web", ["/p/packages/b"]],
  ["pnpm --filter web --filter gone test", undefined],
  ["pnpm --filter web... test", undefined],
  ["turbo run test --affected", undefined],
])("%s is limited to %j", (command, folders) => {
  expect(expandTask(invocation(command), files).folders).toEqual(folders);
  expect(expandTask(invocation(command), files).everyPackage).toBeUndefined();
  const unseen = expandTask(invocation(command), NO_FILES);
  expect([unseen.packages.length > 0, unseen.folders]).toEqual([true, undefined]);
});

test("a filter may select every package", () => {
  expect(expandTask(invocation("pnpm --filter './packages/*' test"), files).everyPackage).toBe(true);
});

test("crates are found by name", () => {
  expect(crateSelection(["demo-cli"], "/p/crates/a", files)).toEqual({ folders: ["/p/crates/b"] });
  expect(crateSelection(["serde"], "/p", files)).toEqual({});
});

test.each([
  ["npx tsc --noEmit", true],
  ["vue-tsc -p .", true],
  ["tsc -b", false],
  ["tsc -p app.json", false],
  ["tsc -p mixed.json", false],
  ["tsc src/a.ts", false],
  ["eslint", false],
])("%s compiles nothing: %s", (command, expected) => {
  expect(compilesNothing(invocation(command), files)).toBe(expected);
});
