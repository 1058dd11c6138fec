import { chmodSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { findProgram } from "./programs.ts";

test.each<[string, string | undefined]>([
  ["both", "home/.local/bin/both"],
  ["~/.local/bin/both", "home/.local/bin/both"],
  ["planted", undefined],
  ["linked", undefined],
  ["bin/planted", undefined],
  ["not-executable", undefined],
])("%s is found at %s", (program, expected) => {
  const { home, project } = sandbox();
  const folder = join(home, "..");
  for (const path of ["project/bin/both", "project/bin/planted", "home/.local/bin/both"]) {
    writeFiles(folder, { [path]: "" });
    chmodSync(join(folder, path), 0o755);
  }
  writeFiles(home, { ".local/bin/not-executable": "" });
  symlinkSync(join(project, "bin/planted"), join(home, ".local/bin/linked"));
  const env = { HOME: home, PATH: `bin::${project}/bin` };
  const found = findProgram(program, [join(project, "bin/planted")], project, env);
  expect(found && relative(folder, found)).toBe(expected);
});
