import { MASK, maskSecrets } from "../../../util/secrets.ts";
import { shortLine } from "../../../util/text.ts";

const MAX_COMMAND = 200;
const URL = /\b[a-z][a-z\d+.-]{1,20}:\/\/[^\s"']+/gi;
const ASSIGNMENT = /(?<=^|\s)([A-Z_][A-Z\d_]*=)(?!(?:\d{1,2}|true|false)(?:\s|$))(?:"[^"]*"|'[^']*'|\S+)/g;
const START = String.raw`(?:[A-Za-z]:[\\/]|\\\\|~[\w.-]*\/|\/(?!\/))`;
/** In quotes, where it may hold spaces, or bare: as a word, or joined to an option. */
const OUTSIDE_PATH = new RegExp(
  String.raw`(?<=")${START}[^"]*|(?<=')${START}[^']*|(?<=^|[\s=:,]|\s-\w)${START}[^\s:,]*`,
  "g",
);

/** A command as strangers may see it: one line, with nothing that is secret or belongs to this machine. */
export function publishable(command: string, root: string): string {
  const local = maskSecrets(command)
    .replaceAll(`${root}/`, "./")
    .replace(URL, MASK)
    .replace(ASSIGNMENT, `$1${MASK}`)
    .replace(OUTSIDE_PATH, (path) => (path === root ? "." : `…/${lastName(path)}`));
  return shortLine(local, MAX_COMMAND);
}

/** A program's or a file's name tells what ran. A folder near the top may be named after its owner. */
function lastName(path: string): string {
  const names = path.split(/[\\/]/).filter(Boolean);
  return names.length > 3 || names.at(-2) === "bin" ? (names.at(-1) ?? "") : "";
}
