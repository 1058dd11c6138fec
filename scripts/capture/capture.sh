#!/usr/bin/env bash
# Refreshes test/fixtures/runners by running the real tools found on PATH. Tools that are missing are left as they are.
# Usage: [NODE_MODULES=<folder with the JavaScript tools>] scripts/capture/capture.sh [tool...]
set -u
here=$(cd "$(dirname "$0")" && pwd)
fixtures=$here/../../test/fixtures/runners
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
wanted=" $* "
export PATH=${NODE_MODULES:+$NODE_MODULES/.bin:}$PATH LANG=C.UTF-8 NEXT_TELEMETRY_DISABLED=1 CHECKPOINT_DISABLE=1
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DENO_NO_UPDATE_CHECK=1 PYTHONDONTWRITEBYTECODE=1
export GIT_CONFIG_GLOBAL=/dev/null GIT_AUTHOR_NAME=dev GIT_AUTHOR_EMAIL=dev@example.com
export GIT_COMMITTER_NAME=dev GIT_COMMITTER_EMAIL=dev@example.com
mkdir -p "$fixtures"

# Starts a fixture in an empty project. Fails when the tool is not wanted or its program is missing.
tool() {
  [[ $wanted == "  " || $wanted == *" $1 "* ]] || return 1
  command -v "${2:-$1}" >/dev/null || { echo "skipped $1: not installed" >&2; return 1; }
  echo "capturing $1" >&2
  fixture=$fixtures/$1.txt
  : >"$fixture"
  cd "$work" && rm -rf demo && mkdir demo && cd demo || exit 1
}

put() {
  mkdir -p "$(dirname "$1")"
  printf '%s\n' "${@:2}" >"$1"
}

# Records a case as an agent's shell would see it: through a pipe.
piped() {
  record "$1" "$2" env NO_COLOR=1 bash -c "$2"
}

# Records a case through a pipe, and again on a terminal, with colours and redrawn lines.
both() {
  piped "$1" "$2"
  record "$1-terminal" "$2" env -u NO_COLOR -u CI TERM=xterm-256color PAGER=cat script -qec "stty cols 100 rows 40; $2" /dev/null
}

# Arguments: a file, its good and its bad content, and the command.
good_and_bad() {
  put "$1" "$2"
  both pass "$4"
  put "$1" "$3"
  both fail "$4"
}

record() {
  timeout 300 "${@:3}" >"$work/output" 2>&1 </dev/null
  printf '#### %s | exit %s | %s\n' "$1" "$?" "$2" >>"$fixture"
  node "$here/scrub.mjs" "$work" <"$work/output" >>"$fixture"
}

for cases in "$here"/cases/*.sh; do
  # shellcheck source=/dev/null
  source "$cases"
done

# A tool that was skipped, or a case that fails on purpose, is no failure of this script.
exit 0
