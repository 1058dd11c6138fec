// Runs one line in cmd, as an agent would. Windows's Node cannot use a Unix pipe, so the job and its outcome are files.
const { spawnSync } = require("node:child_process");
const { readFileSync, writeFileSync } = require("node:fs");

const file = process.argv[2];
const { line, cwd, input, env } = JSON.parse(readFileSync(file, "utf8"));
const { status, stdout, stderr } = spawnSync(line, { shell: true, cwd, input, env, encoding: "utf8" });
writeFileSync(file, JSON.stringify({ status, stdout, stderr }));
