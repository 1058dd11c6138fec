import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, it, onTestFinished } from "vitest";
import { findRoot } from "./root.ts";

it.each([
  ["mkdir home/a/.git", "home/a/b", "home/a"],
  ["mkdir home/a/.git; touch home/a/b/.git", "home/a/b", "home/a/b"],
  ["mkdir home/a/.git; touch home/a/b/.onus.json", "home/a/b", "home/a"],
  ["touch home/a/.onus.json", "home/a/b/", "home/a"],
  ["mkdir .git home/.git; touch home/.onus.json", "home/a/b", "home/a/b"],
  ["mkdir home/.git", "home", "home"],
  ["mkdir home/a/.git", "home/a/deleted", "home/a"],
])("after `%s`, the root of %s is %s", (setup, cwd, root) => {
  const base = mkdtempSync(`${tmpdir()}/onus-root-`);
  onTestFinished(() => rmSync(base, { recursive: true }));
  execFileSync("sh", ["-ec", `mkdir -p home/a/b; ${setup}`], { cwd: base });
  expect(findRoot(`${base}/${cwd}`, { HOME: `${base}/home` })).toBe(`${base}/${root}`);
});
