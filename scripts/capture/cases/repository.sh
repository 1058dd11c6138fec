repository() {
  tool "$@" || return 1
  git init -qb main . && put a.txt one && git add a.txt
}

if repository git-commit git; then
  piped pass-first "git commit -m 'Report an error'"
  piped empty "git commit -m Again"
  put a.txt two
  piped empty-unstaged "git commit -m Again"
  piped pass "git commit -am 'Retry when 1 failed' && git status"
  git checkout -qb side HEAD~ && put b.txt side && git add b.txt && git commit -qm Side
  piped pass-merge "git merge --no-edit main"
  piped pass-revert "git revert --no-edit main"
  put a.txt three && git commit -qam Three
  piped fail-conflict "git cherry-pick main"
fi
if repository git-push git; then
  git commit -qm One
  piped fail-no-remote "git push"
  git init -qb main --bare remote.git && git remote add origin ./remote.git
  piped pass-new "git push -u origin main"
  piped pass-current "git push"
  git commit -q --allow-empty -m Two
  piped pass "git push"
  git commit -q --allow-empty --amend -m Other
  piped fail "git push"
  piped pass-forced "git push --force"
  git update-ref refs/remotes/origin/main HEAD~
  piped fetch "git fetch"
  put remote.git/hooks/pre-receive "#!/bin/sh" "exit 1" && chmod +x remote.git/hooks/pre-receive
  piped fail-hook "git push origin main:side"
fi
if repository pre-commit; then
  put .pre-commit-config.yaml "repos: [{ repo: local, hooks: [" \
    "{ id: words, name: no bad words, language: pygrep, entry: bad, files: txt }," \
    "{ id: other, name: other files, language: pygrep, entry: bad, files: none }]}]"
  PRE_COMMIT_HOME=$work/hooks good_and_bad a.txt good bad "pre-commit run --all-files"
fi
