import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, it, onTestFinished } from "vitest";
import { diskFiles } from "./project-files.ts";

it.each([
  ["printf text > file", "text"],
  ["printf '\\357\\273\\277text' > file", "text"],
  ["printf text > other; ln -s other file", "text"],
  ["true", undefined],
  ["mkfifo file", undefined],
  ["mkdir file", undefined],
  ["ln -s file file", undefined],
  ["head -c 2000000 /dev/zero > file", undefined],
])("after `%s`, the file reads as %s", (setup, text) => {
  const base = mkdtempSync(`${tmpdir()}/onus-files-`);
  onTestFinished(() => rmSync(base, { recursive: true }));
  execFileSync("sh", ["-ec", setup], { cwd: base });
  expect(diskFiles().read(`${base}/file`)).toBe(text);
  expect(diskFiles().list(`${base}/file`)).toEqual([]);
});
