import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox, writeFiles } from "../../../test/support/sandbox.ts";
import { READER_TOOLS } from "./reader-tools.ts";

const SECRET = [
  ".env",
  "a/.ENV.local",
  "prod.env",
  ".git/config",
  "a/tls.key",
  "id_rsa",
  ".aws/x",
  "a/credentials.json",
];

function call(name: string, input: object): string {
  const { home, project } = sandbox();
  writeFiles(home, { "outside.txt": "needle" });
  writeFiles(project, {
    ...Object.fromEntries(SECRET.map((path) => [path, "needle"])),
    "src/environment.ts": "one\nNeedle (a+)+$\nthree",
    "..notes": "dots",
    "node_modules/x/index.js": "needle",
    "deploy-notes": "-----BEGIN RSA PRIVATE KEY-----\nneedle",
    "image.png": "needle\0",
    "big.log": `${"aaaaaaaaa\n".repeat(300_000)}the end`,
  });
  const links = { out: "../home/outside.txt", up: "../home", settings: ".env", source: "src" };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(project, link));
  execFileSync("mkfifo", [join(project, "pipe")]);
  const given = JSON.parse(JSON.stringify(input).replace("$HOME", home));
  return READER_TOOLS.find((tool) => tool.name === name)?.call(project, given) ?? "";
}

test.each<[string, object, string | RegExp]>([
  ["read_file", { path: "src/environment.ts", start_line: 3 }, /^3: three\n$/],
  ["read_file", { path: "source/environment.ts" }, "1: one"],
  ["read_file", { path: "..notes" }, "dots"],
  ["read_file", { path: "big.log" }, /^\[The file is large.{1,31000}There is more.{1,30}$/s],
  ["search", { text: "needle" }, /^src\/environment.ts:2: [^\n]+\n$/],
  ["search", { text: "needle", path: "node_modules" }, "node_modules/x/index.js:1"],
  ["search", { text: "(a+)+$" }, /^src\/environment.ts:2: [^\n]+\n$/],
  ["search", { text: "the end", glob: "*.log" }, "big.log"],
  ["list_files", {}, /^..notes\nbig.log\ndeploy-notes\nimage.png\nsrc\/environment.ts\n$/],
  ["list_files", { glob: `${"*a".repeat(90)}b` }, "Nothing found."],
])("%s %j", (name, input, reply) => expect(call(name, input)).toMatch(reply));

test.each<[string, unknown, string]>([
  ...[...SECRET, "settings", "src/../.env", "deploy-notes"].map((path): [string, string, string] => [
    "read_file",
    path,
    "off limits",
  ]),
  ["read_file", "../home/outside.txt", "outside the project"],
  ["read_file", "../home/absent.txt", "outside the project"],
  ["read_file", "$HOME/outside.txt", "outside the project"],
  ["read_file", "out", "outside the project"],
  ["read_file", "up/outside.txt", "outside the project"],
  ["read_file", "pipe", "not a regular file"],
  ["read_file", "image.png", "not text"],
  ["read_file", 7, "Expected string"],
  ["list_files", "up", "outside the project"],
  ["list_files", ".git", "off limits"],
  ["search", "..", "outside the project"],
  ["search", "settings", "off limits"],
])("%s refuses %s", (name, path, reason) => expect(() => call(name, { path, text: "needle" })).toThrow(reason));
