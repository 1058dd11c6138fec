import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../model/settings.ts";
import { NO_FILES } from "../../model/workspace.ts";
import { departuresIn } from "./departure.ts";
import { preludeOf, type UncommittedFile } from "./prelude.ts";

const scripts = { test: "vitest run", format: "prettier --write .", ship: "git commit -am x && git push" };
const read = (path: string) => (path === "/p/package.json" ? JSON.stringify({ scripts }) : undefined);
const files = { ...NO_FILES, read, exists: (path: string) => read(path) !== undefined };
const FILES: UncommittedFile[] = [
  { name: "staged.js", state: "staged" },
  { name: "src/edited.js", state: "unstaged" },
  { name: "src/new.ts", state: "untracked" },
];

function preludeIn(line: string) {
  const [departure] = departuresIn({ command: line, cwd: "/p" }, files);
  if (!departure) throw new Error("it hands nothing over");
  return preludeOf(departure.before, { root: "/p", files, settings: DEFAULT_SETTINGS });
}

test.each([
  ["git push; git commit -am x", ""],
  ["git add . && git push", ""],
  ["git commit -m x && git push", "staged.js"],
  ["git commit -am x && git push", "staged.js src/edited.js"],
  ["npm run ship", "staged.js src/edited.js"],
  ["git add -u && git commit --amend --no-edit && git push -f", "staged.js src/edited.js"],
  ["git add -A && git commit -m \"$(cat <<'EOF'\nx\nEOF\n)\" && git push", "staged.js src/edited.js src/new.ts"],
  ["git add '*.ts' && git commit -m x && git push", "staged.js src/new.ts"],
  ["cd src && git add new.ts && git commit -m x && git push", "staged.js src/new.ts"],
  ["git commit -m x src && git push", "src/edited.js"],
  ["echo x > /tmp/message; git commit -F /tmp/message; git push", "staged.js"],
  ["npm test 2>&1 | tee test.log && npx tsc --noEmit && git status && git push", ""],
  ["git checkout -b topic && git fetch && git tag -a v1 -m x && git push origin topic v1", ""],
])("%j commits %j", (line, names) => {
  const { commits, unforeseeable } = preludeIn(line);
  expect(unforeseeable).toBeUndefined();
  expect(FILES.flatMap((file) => (commits.some((takes) => takes(file)) ? file.name : [])).join(" ")).toBe(names);
});

test.each([
  "prettier --write .",
  "npm run format",
  "ruff check --fix",
  "npx vitest run -u",
  "npm ci",
  "npm run build",
  "python3 generate.py",
  "sed -i s/a/b/ README.md",
  "rm src/new.ts",
  "git stash",
  "git pull --rebase",
  "git checkout main",
  "git reset HEAD~1",
  "git branch -f main topic",
  "git add -p",
  "git add $FILES",
  "gh pr checkout 1",
])("what is sent after %j cannot be foreseen", (command) => {
  expect(preludeIn(`${command} && git commit -am x && git push`).unforeseeable?.text).toBe(command);
});

test.each([
  ["npm test && git push", ["npm test"]],
  ["npm test; git push", []],
  ["npm test | tail && git push", ["tail"]],
  ["git push && npm test", []],
])("in %j the push depends on %j", (line, guards) => {
  expect(departuresIn({ command: line, cwd: "/p" }, files)[0]?.guards.map(({ text }) => text)).toEqual(guards);
});

test.each(["ssh host git push", "git --git-dir=/q/.git push", "git push --tags"])(
  "%j sends no commit of this project",
  (line) => expect(departuresIn({ command: line, cwd: "/p" }, files)).toEqual([]),
);

test("a line of PowerShell is read as such", () => {
  const call = { command: "Set-Location web; if ($?) { git push }", cwd: "/p", dialect: "powershell" as const };
  expect(departuresIn(call, files)).toMatchObject([{ name: "git push", invocation: { cwd: "/p/web" } }]);
});
