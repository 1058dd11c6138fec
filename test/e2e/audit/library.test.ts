import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../support/sandbox.ts";
import { SAMPLES } from "./sessions.ts";

const ROOT = join(SAMPLES, "..");

function installed() {
  const box = sandbox();
  for (const name of ["package.json", "dist/library.cjs", "dist/types"])
    cpSync(join(ROOT, name), join(box.project, "node_modules/onus-gate", name), { recursive: true });
  return box;
}

test("the example runs against the built package", () => {
  const { project, env } = installed();
  cpSync(join(ROOT, "examples/library.mjs"), join(project, "example.mjs"));
  const args = ["example.mjs", join(SAMPLES, "stale-claim.jsonl")];
  expect(execFileSync(process.execPath, args, { cwd: project, env, encoding: "utf8" })).toBe(
    "claude-code, line 8: [ 'All 31 tests pass' ]\nblock [ 'stale' ]\n1 of 1 unsupported\n",
  );
});

test("the declarations stand on their own, for import and require, and catch a mistake", () => {
  const { project } = installed();
  const code = `import { findClaims, judge } from "onus-gate";
    export const kind: string | undefined = findClaims("")[0]?.kind;
    export const wrong = judge("a").then(({ decision }) => decision === "deny");`;
  writeFiles(project, { "user.mts": code, "user.cts": code });
  const files = ["user.mts", "user.cts"].map((name) => join(project, name));
  const program = ts.createProgram(files, {
    module: ts.ModuleKind.Node16,
    strict: true,
    types: [],
    lib: ["lib.es2015.d.ts"],
  });
  const messages = ts
    .getPreEmitDiagnostics(program)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
  expect(messages).toEqual([expect.stringContaining('"deny"'), expect.stringContaining('"deny"')]);
});
