import { existsSync } from "node:fs";
import { launcherPath, nodeLauncherPath, type Runtime, shellQuote } from "../../../harnesses/hook-command.ts";
import type { Env } from "../../../model/env.ts";
import { asObject, parseJson } from "../../../util/json.ts";

const ABOUT = "Starts Onus for an agent's hooks. `onus install` writes this file and `onus uninstall` removes it.";
const RECORD = "# installed from: ";
const OFF = JSON.stringify({
  systemMessage:
    "Onus is off: it or Node.js was moved or removed, or cannot start. Run onus install again, or delete its hook entries.",
});

/** By path. Windows needs the one for sh too, for a project's command in Git Bash. */
export function launchers(env: Env, runtime: Runtime): Record<string, string> {
  return {
    [launcherPath(env)]: launcherText(runtime),
    ...(runtime.platform === "win32" && { [nodeLauncherPath(env)]: nodeLauncherText(runtime) }),
  };
}

/**
 * The script that the hook command sources. It holds what changes from one install to the next, so that the command
 * need not. A project's command sets `onus_script` to the project's own copy first.
 */
export function launcherText({ node, script }: Runtime): string {
  return `# ${ABOUT}
${RECORD}${JSON.stringify({ version: 1, node, script })}
onus_node=${shellQuote(node)}
[ -f "\${onus_script-}" ] || onus_script=${shellQuote(script)}

# Most calls of a turn cannot matter. For each session at work, Onus leaves a sieve: shell code that knows them.
unset onus_head onus_idle
if [ "$*" = hook ] && [ ! -t 0 ]; then
  for onus_sieve in "\${ONUS_HOME:-\${XDG_STATE_HOME:-$HOME/.local/state}/onus}"/sieves/*; do
    case $onus_sieve in /*) [ -O "$onus_sieve" ] || continue ;; *) break ;; esac
    [ "\${onus_head+read}" ] || onus_head=$(command -p dd bs=8192 count=1)
    case $onus_head in *\\""\${onus_sieve##*/}"\\"*) ;; *) continue ;; esac
    # Another hook may remove the file at any moment, which would end a plain ".".
    command . "$onus_sieve"
    [ "\${onus_idle-}" ] || break
    # An agent reports a hook that leaves its input unread.
    [ \${#onus_head} -lt 2000 ] || command -p cat >/dev/null
    exit 0
  done 2>/dev/null
fi

# Onus always exits 0, so any other status is that of a Node which could not start it. That rules out exec, and a
# shell passes a signal on only to a job that it waits for. Such a job gets stdin only by another descriptor.
exec 3<&0
trap 'kill $! 2>&-; wait; exit 0' HUP INT TERM
onus_start() {
  [ -x "$onus_node" ] && [ -r "$onus_script" ] || return
  if [ "\${onus_head-}" ]; then
    ({ printf %s "$onus_head"; command -p cat; } <&3 2>/dev/null &) | "$onus_node" "$onus_script" "$@" 3<&- &
  else
    "$onus_node" "$onus_script" "$@" <&3 3<&- &
  fi
  wait $! && exit 0
}
onus_start "$@"

# Node or Onus has moved, or is broken.
if [ ! -r "$onus_script" ]; then
  onus_script=$(command -p readlink -f "$(command -v onus)" 2>/dev/null)
  # An unrelated package also has a command called onus.
  case $onus_script in */onus-gate/dist/onus.cjs) ;; *) onus_script= ;; esac
fi
onus_found=$onus_script
for onus_node in "$onus_node" "$(command -v node)" /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node \\
  "\${NVM_DIR:-$HOME/.nvm}"/versions/node/v[2-9][0-9].*/bin/node; do
  onus_script=\${onus_found:-\${onus_node%/*}/../lib/node_modules/onus-gate/dist/onus.cjs}
  onus_start "$@"
done

case "$* $(command -p dd bs=65536 count=1 2>/dev/null)" in
  *[Ss]essionStart* | *'"Stop"'* | *'"AfterAgent"'*) echo '${OFF}' ;;
esac
exit 0
`;
}

/** It outlasts the package, so that a hook still exits 0 after `npm uninstall`. */
export function nodeLauncherText({ script }: Runtime): string {
  return `// ${ABOUT}
const { existsSync, readFileSync } = require("node:fs");
const script = ${JSON.stringify(script)};

// cmd passes the command's "; exit 0" as arguments.
if (process.argv.includes(";")) process.argv.length = process.argv.indexOf(";");

if (existsSync(script)) require(script);
else if (/[Ss]essionStart|"Stop"|"AfterAgent"/.test(process.argv + readFileSync(0))) console.log('${OFF}');
`;
}

/** Whether the Node and the Onus that a launcher names are both still there. */
export function launcherWorks(text: string): boolean {
  const line = text.split("\n").find((candidate) => candidate.startsWith(RECORD));
  const { node, script } = asObject(parseJson(line?.slice(RECORD.length) ?? ""));
  return [node, script].every((path) => typeof path === "string" && existsSync(path));
}
