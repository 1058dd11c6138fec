import { describe, expect, test } from "vitest";
import { parsePatch, parseShell } from "./index.ts";

const writesOf = (command: string) => parseShell(command, "/p").invocations.flatMap(({ writes }) => writes);

describe("writes", () => {
  test.each<[string, ...string[]]>([
    ["echo x >> a; > b", "text /p/a", "text /p/b"],
    ["cat > a <<E\nx\nE", "text /p/a"],
    ["echo x | sudo tee -a a", "text /p/a"],
    ["{ echo x; echo y; } > a", "text /p/a"],
    ["make &> a; make | tee b", "output /p/a", "output /p/b"],
    ["cat a > b", "copy /p/b"],
    ["cd s && sed -i.bak -E 's/a/b/' x y", "text /p/s/x", "text /p/s/y"],
    ["sed -i '' -e 1d -e 2d x", "text /p/x"],
    ["perl -0pi -e 's/a/b/' x", "text /p/x"],
    ["awk -i inplace '{print}' x", "text /p/x"],
    ["mv a b", "delete /p/a", "copy /p/b"],
    ["cp -r a b lib", "copy /p/lib/a", "copy /p/lib/b"],
    ["cp /tmp/a .", "copy /p/a"],
    ["install -m 755 a b; ln -sf a c", "copy /p/b", "copy /p/c"],
    ["rm -rf src/{a,b}.ts *.pyc", "delete /p/src/a.ts", "delete /p/src/b.ts", "delete /p/*.pyc"],
    ["truncate -s 0 a; dd if=x of=b", "text /p/a", "copy /p/b"],
    ["rsync -a x/ y; curl -sSLo z http://h", "copy /p/y", "output /p/z"],
    ["tar xzf a.tgz -C v; unzip a.zip", "tree /p/v", "tree /p"],
    ["git checkout main", "tree /p"],
    ["git checkout -b x origin/y", "tree /p"],
    ["git checkout HEAD~1 -- a.ts", "copy /p/a.ts"],
    ["git restore src", "tree /p/src"],
    ["git -C lib reset --hard", "tree /p/lib"],
    ["git stash -u && make; git stash pop", "stash /p", "unstash /p"],
    ["git mv a b; git rm c", "delete /p/a", "copy /p/b", "delete /p/c"],
    ["git apply <<E\n--- a/x.c\n+++ b/x.c\n@@\n-a\n+b\nE", "text /p/x.c"],
    ["patch -p1 < fix.diff", "tree /p?"],
    ["apply_patch <<'E'\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nE", "delete /p/a"],
    [
      "python3 - <<'E'\np='a.py'\ns=open(p).read()\nopen(p,'w').write(s)\np='b.py'\nopen(p, 'w')\nE",
      "text /p/a.py",
      "text /p/b.py",
    ],
    ["python -c \"p = Path('a'); p.write_text('x')\"", "text /p/a"],
    ["node -e \"fs.writeFileSync('a.json', x)\"", "text /p/a.json"],
    ["python -c \"open(sys.argv[1], 'w')\"", "tree /p?"],
    ["echo > $F", "text /p/$F?"],
    ["echo > '$id.tsx'", "text /p/$id.tsx"],
    ["cd $D; rm a", "delete a?"],
    ["test -f a || cp b a", "copy /p/a?"],
    ["grep -l x * | xargs sed -i s/a/b/", "text /p/{}?"],
    ['f=$(mktemp); make > "$f"', "output /tmp/tmp.1"],
    ['echo > "$TMPDIR/a"; echo > ~/b; d=$HOME/c; rm $d', "text /tmp/a", "text /~/b", "delete /~/c"],
    ["docker exec c pytest > log", "output /p/log"],
    ["pnpm -C web exec tsc > log", "output /p/log"],
    ["make >/dev/null 2>&1; echo x >&2; echo y | tee /dev/stderr"],
    ["git add -A; git commit -m 'a > b'; git fetch; git push; git branch x; git tag v1"],
    ["git checkout -b x"],
    ["git switch -c x"],
    ["git reset --soft HEAD~1; git reset a"],
    ["git restore --staged a"],
    ["git stash list; git stash drop"],
    ["git rm --cached a; git clean -n; git apply --check a.diff"],
    ["mkdir -p a; touch b; chmod +x c"],
    ["sed -n 1,5p a; sed 's/i/j/' a; perl -Mstrict -e 1"],
    ["tar tzf x.tgz; tar czf /dev/null x; unzip -l a.zip"],
    ["curl -s -o /dev/null http://h; rsync -a . host:app"],
    ["python -c \"print(open('a').read()); sys.stdout.write('x')\""],
    ["ssh host 'rm -rf app'; docker exec c sh -c 'echo > a'"],
    ["[[ a > b ]]; echo 'a > b'"],
  ])("%s", (command, ...expected) => {
    expect(writesOf(command).map(({ how, path, uncertain }) => `${how} ${path}${uncertain ? "?" : ""}`)).toEqual(
      expected,
    );
  });

  test.each([
    ["sed -i 's|it(|it.skip(|g' a", "it(", "it.skip("],
    ["sed -i 's/a/b/; s/c/d/' a", undefined, undefined],
    ["echo '# note' >> a", "", "# note\n"],
    ["cat > a <<'E'\n$x\nE", undefined, "$x\n"],
  ])("shows the text of %s", (command, before, after) => {
    expect(writesOf(command).map((write) => [write.before, write.after])).toEqual([[before, after]]);
  });
});

describe("reads", () => {
  test.each<[string, ...string[]]>([
    ["cat a b; tail -n 5 c; head -20 d", "/p/a", "/p/b", "/p/c", "/p/d"],
    ["grep -A 3 fail a; rg -e x b; sed -n 1p c; jq .x d; wc -l < e", "/p/a", "/p/b", "/p/c", "/p/d", "/p/e"],
    ["ls a; echo b; rm c; sed -i 1d d; make | grep e"],
  ])("%s", (command, ...expected) => {
    expect(parseShell(command, "/p").invocations.flatMap(({ reads }) => reads)).toEqual(expected);
  });
});

describe("parsePatch", () => {
  test("reads every kind of section", () => {
    const patch = `*** Begin Patch
*** Add File: new.ts
+one
*** Update File: /q/a.ts
@@ f
 same
-old
+new
*** Update File: b.ts
*** Move to: c.ts
*** Delete File: d.ts
*** End Patch`;
    expect(parsePatch(patch, "/p")).toEqual([
      { path: "/p/new.ts", action: "create", after: "one" },
      { path: "/q/a.ts", action: "update", before: "same\nold", after: "same\nnew" },
      { path: "/p/b.ts", action: "delete" },
      { path: "/p/c.ts", action: "create", before: "", after: "" },
      { path: "/p/d.ts", action: "delete" },
    ]);
  });

  test("finds nothing in other text", () => {
    expect(parsePatch("+*** Add File: a\nhello", "/p")).toEqual([]);
  });
});
