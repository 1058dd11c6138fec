import { cuesOf } from "../../gates/cues.ts";
import type { CallShape, PayloadShapes } from "../../harnesses/harness.ts";
import { LOG_EXTENSIONS } from "../../model/ledger.ts";
import type { Settings } from "../../model/settings.ts";
import { LOOK_AROUND, PRINT_FILES, STARTING_OPTIONS } from "../../tools/looking-programs.ts";
import { quoteWords } from "../../util/words.ts";

export interface Turn {
  sessionId: string;
  cwd: string;
  settings: Settings;
  settingsFiles: string[];
  /** The journal's last step changed source, so any run is out of date with or without further edits. */
  isEdited: boolean;
}

/**
 * Shell code that sets `onus_idle` for a payload which no gate needs, and which the transcript shows well enough. The launcher
 * sources it with the payload's start in `$onus_head`. It starts no process, as each costs a millisecond.
 */
export function sieveScript(
  shapes: PayloadShapes,
  { sessionId, cwd, settings, settingsFiles, isEdited }: Turn,
): string {
  const { files, commands, everyProgram } = cuesOf(settings);
  // A file in this folder can be named without it.
  if (files.some((cue) => cwd.toLowerCase().includes(cue.toLowerCase()))) return "";
  const { beforeCommand, afterCommand, beforeEdit, afterEdit, afterRead } = shapes;
  const namesNoLog = lacks([...files, ...LOG_EXTENSIONS]);
  const sifted: [CallShape, string][] = [
    [beforeCommand, `${lacks([...files, ...commands])}${everyProgram ? " && onus_looks" : ""}`],
    [afterCommand, `${namesNoLog} && onus_looks`],
    [beforeEdit, lacks(files)],
    [afterEdit, isEdited ? lacks(files) : "false"],
    // A file with no extension may be a log.
    [afterRead, `${namesNoLog} && case \${onus_value##*/} in *.*) ;; *) false ;; esac`],
  ];
  return `${VALUE}
${LOOKS}
for onus_file in ${quoteWords(settingsFiles)}; do
  [ ! -e "$onus_file" ] || [ "$onus_sieve" -nt "$onus_file" ] || return
done
${[field(shapes.session, sessionId), field(shapes.folder, cwd)].map(requirement).join("\n")}
case $onus_head in
${sifted.map(branch).join("\n")}
  *) false ;;
esac && onus_idle=yes`;
}

/** It takes quoted operators for real ones, which errs towards Node. A glob hides which file is printed. */
const LOOKS = `onus_looks() {
  case $onus_value in *[\\$\\\`\\(]* | ${["\\n", ...STARTING_OPTIONS].map(holding).join(" | ")}) return 1 ;; esac
  set -f; IFS=';|&'; set -- $onus_value; unset IFS; set +f
  onus_last=
  for onus_part; do
    onus_part="\${onus_part# } "
    case $onus_part in *'>'*'>'*) return 1 ;; *' 2>/dev/null '* | *' 2> ') ;; *'>'*) return 1 ;; esac
    case $onus_last in *'\\\\\\\\ ') return 1 ;; esac
    case $onus_last in
      *'\\ ' | *'2> ') ;;
      *) case $onus_part in
        ${LOOK_AROUND.map(starting).join(" | ")} | ' ') ;;
        ${PRINT_FILES.map(starting).join(" | ")}) case $onus_part in *[*?]*) return 1 ;; esac ;;
        *) return 1 ;;
      esac ;;
    esac
    onus_last=$onus_part
  done
}`;

/** A quote inside a JSON string follows a backslash, so none of these endings comes early. With none, the value is cut off. */
const VALUE = `onus_take() {
  onus_rest=\${onus_head#*"$1"}
  onus_value=\${onus_rest%%'","'*}
  onus_value=\${onus_value%%'"},"'*}
  onus_value=\${onus_value%'"}}'}
  [ "$onus_value" != "$onus_rest" ]
}`;

function branch([{ event, tools, key }, test]: [CallShape, string]): string {
  const opening = `"${key}":"`;
  const patterns = tools.map((tool) => `*${quoteWords([event])}${holding(tool)}${quoteWords([opening])}*`);
  return `  ${patterns.join(" | ")}) onus_take ${quoteWords([opening])} && ${test} ;;`;
}

function field(key: string, value: string): string {
  return `"${key}":${JSON.stringify(value)}`;
}

function requirement(text: string): string {
  return `case $onus_head in ${holding(text)}) ;; *) return 1 ;; esac`;
}

function lacks(cues: string[]): string {
  return cues.length === 0
    ? "true"
    : `case $onus_value in ${cues.map((cue) => `*${inAnyCase(cue)}*`).join(" | ")}) false ;; esac`;
}

function holding(text: string): string {
  return `*${quoteWords([text])}*`;
}

function starting(words: string): string {
  return `${quoteWords([`${words} `])}*`;
}

/** A cue holds only letters, digits, dots, dashes and spaces. Options or a line break may stand between its words. */
function inAnyCase(cue: string): string {
  return cue.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`).replaceAll(" ", "*");
}
