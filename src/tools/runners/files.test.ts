import { expect, it } from "vitest";
import { configKindOf, ecosystemOfFile } from "./index.ts";

it.each([
  ["src/App.tsx", "javascript", undefined],
  ["web/pnpm-lock.yaml", "javascript", undefined],
  ["tsconfig.build.json", "javascript", undefined],
  [".eslintrc.json", "javascript", "lint"],
  ["jest.config.ts", "javascript", "tests"],
  ["requirements-dev.txt", "python", undefined],
  ["pyproject.toml", "python", undefined],
  ["pytest.ini", "python", "tests"],
  ["mypy.ini", "python", "typecheck"],
  [".golangci.yml", "go", "lint"],
  ["C:\\app\\Cargo.lock", "rust", undefined],
  ["build.gradle.kts", "jvm", undefined],
  ["CMakeLists.txt", "c", undefined],
  [".prettierrc", undefined, "lint"],
  ["data/users.json", undefined, undefined],
  ["schema.sql", undefined, undefined],
  ["api.proto", undefined, undefined],
  ["Makefile", undefined, undefined],
  ["scripts/test.sh", undefined, undefined],
  ["a.go/notes", undefined, undefined],
  ["go", undefined, undefined],
  [".env", undefined, undefined],
])("%s belongs to %s and configures %s", (path, ecosystem, kind) => {
  expect([ecosystemOfFile(path), configKindOf(path)]).toEqual([ecosystem, kind]);
});
