import { existsSync } from "node:fs";
import { type Runtime, shellQuote } from "../../../harnesses/hook-command.ts";
import { asObject, parseJson } from "../../../util/json.ts";

const RECORD = "# installed from: ";

/**
 * The script that the hook command sources. It holds what changes from one install to the next, so that the command
 * need not. A project's command sets `onus_script` to the project's own copy first.
 */
export function launcherText({ node, script }: Runtime): string {
  return `# Starts Onus for an agent's hooks. \`onus install\` writes this file and \`onus uninstall\` removes it.
${RECORD}${JSON.stringify({ version: 1, node, script })}
onus_node=${shellQuote(node)}
[ -f "\${onus_script-}" ] || onus_script=${shellQuote(script)}
[ -x "$onus_node" ] && [ -r "$onus_script" ] && exec "$onus_node" "$onus_script" "$@"

# Node or Onus has moved. What is found now may be too old to start, so it is not trusted with the exit status.
for onus_node in "$onus_node" "$(command -v node)" /opt/homebrew/bin/node /usr/local/bin/node /usr/bin/node \\
  "\${NVM_DIR:-$HOME/.nvm}"/versions/node/v[2-9][0-9].*/bin/node; do
  [ -x "$onus_node" ] && break
done
if [ ! -r "$onus_script" ]; then
  # An unrelated package also has a command called onus.
  onus_script=$(command -p readlink -f "$(command -v onus)" 2>/dev/null)
  case $onus_script in
    */onus-gate/dist/onus.cjs) ;;
    *) onus_script=\${onus_node%/*}/../lib/node_modules/onus-gate/dist/onus.cjs ;;
  esac
fi
if [ -x "$onus_node" ] && [ -r "$onus_script" ]; then
  "$onus_node" "$onus_script" "$@"
  exit 0
fi

onus_notice='Onus is off: it or Node.js was moved or removed. Run onus install again, or delete its hook entries.'
case "$* $(command -p dd bs=65536 count=1 2>/dev/null)" in
  *[Ss]essionStart* | *'"Stop"'* | *'"AfterAgent"'*) printf '{"systemMessage":"%s"}\\n' "$onus_notice" ;;
esac
exit 0
`;
}

/** Whether the Node and the Onus that a launcher names are both still there. */
export function launcherWorks(text: string): boolean {
  const line = text.split("\n").find((candidate) => candidate.startsWith(RECORD));
  const { node, script } = asObject(parseJson(line?.slice(RECORD.length) ?? ""));
  return [node, script].every((path) => typeof path === "string" && existsSync(path));
}
