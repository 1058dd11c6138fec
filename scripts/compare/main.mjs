import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { commandOf } from "./builds.mjs";
import { changesBetween } from "./changes.mjs";
import { claimRows } from "./rows.mjs";

const USAGE = `Usage: npm run compare -- <old> <new> <folder> [--hold-out <file>] [--show <count>]
A build is a git revision, or a folder that holds dist/onus.cjs. The file names owners, one to a line, whose
<owner>+<repository> folders are left out. Exits 1 when anything changed.`;

try {
  const { values, positionals } = parseArgs({
    options: { "hold-out": { type: "string" }, show: { type: "string", default: "5" } },
    allowPositionals: true,
  });
  if (positionals.length !== 3 || !/^\d+$/.test(values.show)) throw new Error(USAGE);
  const [before, after] = positionals.slice(0, 2).map(commandOf);
  const paths = sessionPaths(resolve(positionals[2]), values["hold-out"]);
  const [oldRows, newRows] = await Promise.all([before, after].map((command) => claimRows(command, paths)));
  const groups = [...changesBetween(oldRows, newRows)].sort(([, a], [, b]) => b.length - a.length);
  for (const [cause, changes] of groups) {
    console.log(`\n${cause}: ${changes.length}`);
    for (const row of changes.slice(0, Number(values.show))) {
      const reply = row.reply ? ` --reply ${row.reply}` : "";
      console.log(`  ${row.kind} ${JSON.stringify(row.quote)}`);
      console.log(`    node ${quoted(after)} check --transcript ${quoted(row.path)} --line ${row.line}${reply}`);
    }
  }
  const total = groups.reduce((sum, [, changes]) => sum + changes.length, 0);
  console.log(`\n${oldRows.length} claims before, ${newRows.length} after; ${total} changes.`);
  process.exitCode = total > 0 ? 1 : 0;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}

function sessionPaths(folder, holdOut) {
  if (holdOut === undefined) return [folder];
  const owners = readFileSync(holdOut, "utf8").toLowerCase().split(/\s+/);
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !owners.includes(entry.name.split("+")[0].toLowerCase()))
    .map(({ name }) => join(folder, name));
}

function quoted(word) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
