import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { describe, expect, it, onTestFinished } from "vitest";
import type { Env } from "../../model/env.ts";
import { openWorkspace } from "./live.ts";

const PATIENT = 50_000;
const COMMITTED =
  "git init -qb main; mkdir src; echo a > src/a.js; echo b > b.js; echo '*.log' > .gitignore; git add .; git commit -qm one";
const SUBMODULE = `git init -q ../lib; (cd ../lib; echo l > l.js; echo out > .gitignore; git add .; git commit -qm lib)
  git -c protocol.file.allow=always submodule -q add ../lib lib; git commit -qm sub`;
const CONFLICT = `git checkout -qb other; echo o > b.js; git commit -qam o; git checkout -q main; echo m > b.js
  git commit -qam m; ! git merge other`;
const TRACKED_LOG = "echo k > keep.log; git add -f keep.log; git commit -qm log";
const HUGE = "dd if=/dev/zero of=huge.bin bs=1 count=1 seek=3000000000";
const FILTER = `echo '*.js filter=upper' > .gitattributes; git config filter.upper.clean 'touch .git/ran; tr a-z A-Z'
  git add --renormalize .; git add .; git commit -qm filter`;
const LFS = `git lfs install; git lfs track '*.bin'; echo a > a.bin; head -c 17000000 /dev/zero > big.bin
  git add .; git commit -qm lfs`;
const lacksLfs = !process.env.CI && spawnSync("git", ["lfs", "version"]).status !== 0;

function sandbox(setup = "", start = COMMITTED) {
  const base = realpathSync(mkdtempSync(`${tmpdir()}/onus work:space-`));
  onTestFinished(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));
  const root = `${base}/repo`;
  const env = { PATH: process.env.PATH, HOME: base, ONUS_HOME: `${base}/state`, GIT_CONFIG_NOSYSTEM: "1" };
  mkdirSync(root);
  writeFileSync(`${base}/.gitconfig`, "[user]\nname=T\nemail=t@example.com\n");
  const sh = (script: string) =>
    execFileSync("sh", ["-ec", script], { cwd: root, env, encoding: "utf8", stdio: "pipe" }).trim();
  const open = (more: Env = {}, at = root, patience = PATIENT) => {
    const workspace = openWorkspace(at, { ...env, ...more }, patience);
    if (!workspace) throw new Error("no workspace");
    return workspace;
  };
  sh(`${start}\n${setup}`);
  return { base, root, env, sh, open };
}

function folderWithGit(script: string): string {
  const folder = mkdtempSync(`${tmpdir()}/onus-bin-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/git`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return folder;
}

function snapshotOf(folder: string): string[] {
  return ["", ...readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()].map((name) => {
    const stats = lstatSync(`${folder}/${name}`);
    return `${name} ${stats.mtimeMs} ${stats.isFile() ? readFileSync(`${folder}/${name}`, "base64") : ""}`;
  });
}

describe("fingerprint", () => {
  it.each<[string, string, string[]]>([
    [
      "add, commit and reset",
      "echo x > b.js; echo n > new.js",
      ["git add .", "git commit -qm two", "git reset -q HEAD~"],
    ],
    ["stash and pop", "echo x > b.js; echo n > new.js", ["git stash -qu; git stash pop -q"]],
    ["touch", "", ["touch -t 203001010000 b.js"]],
    ["an ignored file", "", ["echo x > run.log"]],
    [
      "a commit with CRLF conversion",
      "git config core.autocrlf true; printf 'x\\r\\n' > b.js",
      ["git commit -qam crlf"],
    ],
    [
      "a commit in a submodule",
      `${SUBMODULE}; echo x > lib/l.js`,
      ["git -C lib commit -qam x", "git commit -qam bump"],
    ],
    ["a nested worktree", "", ["git worktree add -q trees/one", "echo x > trees/one/b.js"]],
    ["marking a conflict resolved", CONFLICT, ["git add b.js", "git commit -qm merged"]],
    ["touching a huge file", HUGE, ["touch -t 203001010000 huge.bin"]],
    ["touching a filtered file", FILTER, ["touch -t 203001010000 b.js"]],
    ["collecting garbage", "", ["git gc -q --prune=now"]],
  ])("is unmoved by %s", (_, setup, steps) => {
    const { sh, open } = sandbox(setup);
    const before = open().fingerprint();
    expect(before).toBeDefined();
    for (const step of steps) {
      sh(step);
      expect(open().fingerprint(), step).toBe(before);
    }
  });

  it.each<[string, string, string, string, string[]]>([
    ["an edit of equal size", "", "echo z > src/a.js", "echo a > src/a.js", ["src/a.js"]],
    ["a new file", "", "mkdir -p x/y; echo n > x/y/n.js", "rm -r x", ["x/y/n.js"]],
    ["a rename", "", "git mv b.js c.js", "git mv c.js b.js", ["b.js", "c.js"]],
    ["a stash", "echo x > b.js", "git stash -q", "git stash pop -q", ["b.js"]],
    ["odd names", "", "echo n > '한 é\n\".js'; echo n > :x", "rm ./*é* :x", [":x", '한 é\n".js']],
    ["a folder turned into a link", "", "mv src ../s; ln -s ../s src", "rm src; mv ../s src", ["src"]],
    [
      "a file turned into a folder",
      "",
      "rm b.js; mkdir b.js; echo n > b.js/n",
      "rm -r b.js; echo b > b.js",
      ["b.js", "b.js/n"],
    ],
    ["a file turned into a FIFO", "", "rm b.js; mkfifo b.js", "rm b.js; echo b > b.js", ["b.js"]],
    ["a tracked file that a rule ignores", TRACKED_LOG, "rm keep.log", "git checkout -q keep.log", ["keep.log"]],
    [
      "an assume-unchanged file",
      "git update-index --assume-unchanged b.js",
      "echo z > b.js",
      "echo b > b.js",
      ["b.js"],
    ],
    ["a skip-worktree file", "git update-index --skip-worktree b.js", "echo z > b.js", "echo b > b.js", ["b.js"]],
    ["an edit under a held lock", "touch .git/index.lock", "echo z > b.js", "echo b > b.js", ["b.js"]],
    ["an edit with a damaged index", "echo junk > .git/index", "echo z > b.js", "echo b > b.js", ["b.js"]],
    ["an edit with a split index", "git update-index --split-index", "echo z > b.js", "echo b > b.js", ["b.js"]],
    [
      "an edit with a sparse index",
      "git sparse-checkout set --sparse-index docs",
      "echo z > b.js",
      "echo b > b.js",
      ["b.js"],
    ],
    ["an edit of a filtered file", FILTER, "echo z > b.js", "echo b > b.js", ["b.js"]],
    ["an edit during a conflict", `${CONFLICT}; cp b.js ..`, "echo z > b.js", "cp ../b.js .", ["b.js"]],
    ["an edit in a submodule", SUBMODULE, "echo z > lib/l.js", "echo l > lib/l.js", ["lib/l.js"]],
    ["an edit in a nested clone", "git init -q in; echo i > in/i", "echo z > in/i", "echo i > in/i", ["in/i"]],
    ["a huge file", "", HUGE, "rm huge.bin", ["huge.bin"]],
  ])("names %s, forgets it once undone, and leaves .git alone", (_, setup, change, undo, names) => {
    const { root, sh, open } = sandbox(setup);
    const untouched = <Answer>(ask: () => Answer) => {
      sh("find .git -type f -exec touch -t 202001010000 {} +");
      const before = snapshotOf(`${root}/.git`);
      const answer = ask();
      expect(snapshotOf(`${root}/.git`)).toEqual(before);
      return answer;
    };
    const before = untouched(() => open().fingerprint()) ?? "";
    sh(change);
    expect(untouched(() => open().changedSince(before))).toEqual(names.map((name) => `${root}/${name}`));
    sh(undo);
    expect(untouched(() => open().fingerprint())).toBe(before);
  });

  it.each([
    ["before the first commit", "git init -q", "repo"],
    ["with SHA-256", "git init -q --object-format=sha256; echo b > b.js; git add .; git commit -qm one", "repo"],
    ["in a linked worktree", `${COMMITTED}; git worktree add -q ../linked`, "linked"],
    ["from inside a submodule", `${COMMITTED}; ${SUBMODULE}`, "repo/lib"],
  ])("works %s", (_, start, folder) => {
    const { base, open } = sandbox("", start);
    const root = `${base}/${folder}`;
    const before = open({}, root).fingerprint() ?? "";
    writeFileSync(`${root}/new.js`, "n");
    expect(open({}, root).changedSince(before)).toEqual([`${root}/new.js`]);
  });

  it("stops watching build output once it is ignored", () => {
    const { root, sh, open } = sandbox("mkdir dist; echo 1 > dist/out.js");
    const before = open().fingerprint() ?? "";
    sh("echo dist >> .gitignore; echo 2 > dist/out.js");
    expect(open().changedSince(before)).toEqual([`${root}/.gitignore`]);
  });

  it("does not see its own state inside the repository", () => {
    const { root, open } = sandbox();
    const env = { ONUS_HOME: `${root}/state` };
    expect(open(env).changedSince(open(env).fingerprint() ?? "")).toEqual([]);
  });

  it("is taken once unless a fresh one is asked for", () => {
    const { sh, open } = sandbox();
    const workspace = open();
    const before = workspace.fingerprint();
    sh("echo z > b.js");
    expect(workspace.fingerprint()).toBe(before);
    expect(workspace.fingerprint(true)).not.toBe(before);
  });

  it("starts one process for an unchanged tree", () => {
    const { base, sh, open } = sandbox();
    const PATH = folderWithGit(`echo >> "$HOME/calls"; exec ${sh("command -v git")} "$@"`);
    const before = open().fingerprint();
    expect(open({ PATH }).fingerprint()).toBe(before);
    expect(readFileSync(`${base}/calls`, "utf8")).toBe("\n");
  });

  it("runs no hook or monitor, and disregards inherited git variables and a bare PATH", () => {
    const { base, sh, open } = sandbox(`printf '#!/bin/sh\ntouch "$HOME/ran"' > .git/hooks/post-index-change
      chmod +x .git/hooks/post-index-change`);
    const tree = sh("git rev-parse HEAD^{tree}; git config core.fsmonitor .git/hooks/post-index-change");
    const env = { PATH: "", GIT_DIR: "/nowhere", GIT_INDEX_FILE: `${base}/index`, GIT_WORK_TREE: base };
    expect(open(env).fingerprint()).toBe(tree);
    expect([existsSync(`${base}/ran`), existsSync(`${base}/index`)]).toEqual([false, false]);
  });

  it.each([
    'for f in *.index; do echo junk > "$f"; done',
    'for f in *.index; do : > "$f"; done',
    "rm -rf objects",
    'for f in objects/*/*; do rm -f "$f"; : > "$f"; done',
    "echo { > about.json",
    "rm -rf ./*",
  ])("recovers after `%s` in its cache", (damage) => {
    const { root, sh, open } = sandbox("echo n > new.js");
    const before = open().fingerprint() ?? "";
    sh(`cd ../state/workspaces/*; ${damage}`);
    expect(open().fingerprint()).toBe(before);
    sh("echo z > src/a.js");
    expect(open().changedSince(before)).toEqual([`${root}/src/a.js`]);
  });

  it("reads another user's checkout when the environment vouches for it, and takes no other setting from there", () => {
    const { root, sh, open } = sandbox();
    // Git's own switch for this, since only root can give a folder away.
    const PATH = folderWithGit(`GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec "${sh("command -v git")}" "$@"`);
    const vouching = {
      GIT_CONFIG_COUNT: "2",
      GIT_CONFIG_KEY_0: "core.excludesFile",
      GIT_CONFIG_VALUE_0: `${root}/../everything`,
      GIT_CONFIG_KEY_1: "safe.directory",
      GIT_CONFIG_VALUE_1: root,
    };
    sh("echo '*' > ../everything");
    expect(open({ PATH }).fingerprint()).toBeUndefined();
    const before = open({ PATH, ...vouching }).fingerprint() ?? "";
    sh("echo n > new.js");
    expect(open({ PATH, ...vouching }).changedSince(before)).toEqual([`${root}/new.js`]);
  });

  it.skipIf(lacksLfs)("tells a touch of a file in Git LFS from an edit, and leaves .git alone", () => {
    const { root, sh, open } = sandbox(LFS);
    const before = open().fingerprint() ?? "";
    expect(before).toBe(sh("git rev-parse HEAD^{tree}"));
    const changedBy = (script: string) => {
      sh(script);
      const untouched = snapshotOf(`${root}/.git`);
      const changed = open().changedSince(before);
      expect(snapshotOf(`${root}/.git`)).toEqual(untouched);
      return changed;
    };
    expect(changedBy("rm -r .git/lfs/objects; touch -t 202001010000 a.bin big.bin")).toEqual([]);
    expect(changedBy("echo b > a.bin")).toEqual([`${root}/a.bin`]);
    expect(changedBy("echo a > a.bin")).toEqual([]);
    sh("echo c >> big.bin; echo n > new.bin; : > empty.bin; git add .; git commit -qm more");
    expect(open().fingerprint()).toBe(sh("git rev-parse HEAD^{tree}"));
  });

  it("cannot tell without a usable state folder, past its deadline, or from a fingerprint that it never took", () => {
    const { base, root, env, open } = sandbox();
    expect(open({ ONUS_HOME: `${root}/b.js/state` }).fingerprint()).toBeUndefined();
    expect(open({}, root, 0).fingerprint()).toBeUndefined();
    expect(["f".repeat(40), "--output=x", ""].map(open().changedSince)).toEqual([undefined, undefined, undefined]);
    expect(openWorkspace(base, env)).toBeUndefined();
  });

  it.each(["exec /bin/sleep 600", "exit 1"])("cannot tell when all that git does is `%s`", (script) => {
    const { root, open } = sandbox();
    expect(open({ PATH: folderWithGit(script) }, root, 200).fingerprint()).toBeUndefined();
  });

  it("agrees across 32 processes, and after some are killed", async () => {
    const { base, root, env, sh, open } = sandbox("echo n > new.js");
    const script = `${base}/take.cjs`;
    const contents = `import { openWorkspace } from "./live.ts";
      do console.log(openWorkspace(process.cwd(), process.env, ${PATIENT}).fingerprint()); while (process.argv[2]);`;
    buildSync({
      stdin: { contents, resolveDir: import.meta.dirname },
      bundle: true,
      platform: "node",
      outfile: script,
    });
    const runs = Array.from({ length: 32 }, () => promisify(execFile)(process.execPath, [script], { cwd: root, env }));
    const answers = new Set((await Promise.all(runs)).map(({ stdout }) => stdout.trim()));
    const before = open().fingerprint() ?? "";
    expect([...answers]).toEqual([before]);
    for (const round of [1, 2, 3]) {
      const child = spawn(process.execPath, [script, "for ever"], { cwd: root, env });
      await once(child.stdout, "data");
      sh(`echo ${round} > b.js`);
      child.kill("SIGKILL");
      await once(child, "exit");
      expect(open().changedSince(before)).toEqual([`${root}/b.js`]);
    }
  });
});

describe("other questions", () => {
  it("tells which paths a fingerprint cannot see", () => {
    const { root, open } = sandbox(`${SUBMODULE}; ${TRACKED_LOG}; ln -s src link; git worktree add -q tree`);
    const paths = (names: string[]) => names.map((name) => `${root}/${name}`);
    const seen = paths(["b.js", "keep.log", "gone.js", ":x", "lib/l.js", "lib/x.log"]);
    const unseen = [...paths(["é.log", "src/x.log", "lib/out", "link/a.js", "tree/b.js", ".git/config"]), "/elsewhere"];
    expect(open().ignored([...seen, ...unseen])).toEqual(unseen);
  });

  it("knows commits, those of submodules too", () => {
    const { sh, open } = sandbox(SUBMODULE);
    const real = ["git rev-parse --short HEAD", "git -C lib rev-parse HEAD", "git rev-parse HEAD:b.js"].map(sh);
    expect([...real, "abc1234", "--all"].map(open().hasCommit)).toEqual([true, true, false, false, undefined]);
  });

  it("counts unpushed commits only when there are remote branches", () => {
    const { sh, open } = sandbox();
    expect(open().unpushedCommits()).toBeUndefined();
    sh("git init -q --bare ../remote; git remote add origin ../remote; git push -q origin main");
    expect(open().unpushedCommits()).toBe(0);
    sh("git commit -q --allow-empty -m two");
    expect(open().unpushedCommits()).toBe(1);
  });

  it("dates a file", () => {
    const { root, open } = sandbox("TZ=UTC touch -t 202001010000 b.js");
    expect([`${root}/b.js`, `${root}/gone`].map(open().modifiedAt)).toEqual([Date.UTC(2020, 0, 1), undefined]);
  });
});
