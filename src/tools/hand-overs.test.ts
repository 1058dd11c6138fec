import { expect, test } from "vitest";
import { handOversIn } from "./hand-overs.ts";
import { parseShell } from "./shell/index.ts";

const found = (line: string) =>
  handOversIn(parseShell(line, "/p").invocations).map(({ name, sources, invocation }) =>
    [name, ...sources, invocation.cwd].join(" "),
  );

test.each([
  ["git push", "git push HEAD /p"],
  ["git push -fu origin topic 2>&1 | tail -3", "git push topic /p"],
  ["git push -o ci.skip origin +a:b :gone", "git push a /p"],
  ["git push --force-with-lease=main:abc origin @", "git push HEAD /p"],
  ['git push -u origin "$(git branch --show-current)"', "git push HEAD /p"],
  ["b=$(git rev-parse --abbrev-ref HEAD); git push origin $b", "git push $b /p"],
  ["git push origin tag v1", "git push v1 /p"],
  ["git push --tags", "git push /p"],
  ["git -C web -c a=b push", "git push HEAD /p/web"],
  ["cd /q && git commit -am x && GIT_TRACE=1 timeout 60 /usr/bin/git push || true", "git push HEAD /q"],
  ["bash -lc 'env A=1 git push --no-verify'", "git push HEAD /p"],
  ["if true; then (eval git push); fi", "git push HEAD /p"],
  ["url=$(gh pr create --fill)", "gh pr create HEAD /p"],
  ["gh -R o/r pr new --title --help --head me:topic", "gh pr create topic /p"],
  ["gh pr create -d --body \"$(cat <<'EOF'\ngit push\nEOF\n)\"", "gh pr create HEAD /p"],
  ["glab mr create -d text -s topic", "glab mr create topic /p"],
])("%j is %s", (line, handOver) => {
  expect(found(line)).toEqual([handOver]);
});

test.each([
  "git push --dry-run",
  "git push -nu origin main",
  "git push origin --delete old",
  "git push origin :old",
  "git push --help",
  "git stash push",
  "git commit -m 'git push'",
  "echo git push",
  "cat > notes <<EOF\ngit push\nEOF",
  "git() { echo no; }; git push",
  "gh pr create --dry-run",
  "gh issue create",
  "gh pr view create",
  "docker push image",
])("%j hands nothing over", (line) => {
  expect(found(line)).toEqual([]);
});

test("a line may hold several", () => {
  expect(found("git push && gh pr create")).toEqual(["git push HEAD /p", "gh pr create HEAD /p"]);
});
