import { isListed } from "../../../util/tables.ts";
import type { Node, Redirect, ShellWord, SimpleCommand } from "../tree.ts";
import { CMDLETS } from "./cmdlets.ts";
import { type Argument, bind } from "./parameters.ts";
import { unreadable } from "./scanner.ts";
import { keepingStatus, type Pipeline, UNCHANGED } from "./status.ts";
import { asPath, literal, text, textOf } from "./words.ts";

/** One stage of a pipeline, as written. */
export interface WrittenCommand {
  name: ShellWord;
  args: Argument[];
  redirects: Redirect[];
  text: string;
}

const KEYWORDS_AND_ALIASES =
  "for foreach while do switch try catch finally trap function filter param return break continue class enum using " +
  "begin process end else elseif % ? where iex icm ii start saps sajb set sv sal nal sc si sp clc";
/** Cmdlets that only look, wait or lay out. */
const HARMLESS =
  /^(?:Get|Test|Resolve|Join|Split|Sort|Format|Convert(?:To|From))-\w+$|^(?:Start-Sleep|ls|dir|gci|pwd|sleep|ft|fl)$/i;
const ANY_CMDLET =
  /^(?:Add|Clear|Compress|Copy|Expand|Export|ForEach|Import|Install|Invoke|Measure|Move|New|Out|Read|Remove|Rename|Restart|Select|Set|Start|Stop|Update|Wait|Where|Write)-[a-z]+$/i;
const PATH_ARGUMENT = /^(?:--?[\w-]+=)?(?:[a-z]:|\$?[\w.:-]*)(?:\\[\w.*@ -]+)+\\?(?:::.*)?$/i;
const SILENCED: Redirect = { operator: ">", descriptor: 2, target: literal("/dev/null") };

/** The command in sh's terms. `pipeline` is told what it is. */
export function translate(written: WrittenCommand, pipeline: Pipeline): Node {
  const name = textOf(written.name);
  const lower = name.toLowerCase();
  const words = written.args.flatMap((arg) => arg.words);
  if (isListed("write-output write echo", lower)) return words.length > 0 ? echo(words, written) : unreadable();
  if (/[\\/]activate(?:\.ps1)?$/.test(lower)) return command(["source", "activate"], written);

  const [cmdletName, cmdlet] =
    Object.entries(CMDLETS).find(
      ([key, { aliases = "" }]) => key.toLowerCase() === lower || isListed(aliases, lower),
    ) ?? [];
  if (cmdlet) {
    const { erroraction, ...bound } = bind(written.args, cmdlet);
    const { words, redirects = [], stopsEarly } = cmdlet.equivalent(bound);
    const action = textOf(erroraction?.[0]);
    if (/^stop$/i.test(action)) pipeline.errorsStop = true;
    pipeline.hasCmdlet = true;
    pipeline.stopsEarly ||= stopsEarly;
    const all = [...redirects, ...written.redirects, ...(/^(?:silent|ignore|0)/i.test(action) ? [SILENCED] : [])];
    return showingStatus({ ...command(words, { ...written, redirects: all }), complaint: cmdletName });
  }
  if (HARMLESS.test(name)) {
    pipeline.hasCmdlet = true;
    // As a later stage it rearranges what it is given. As the first it may fail whatever the output holds.
    return { ...command(pipeline.isPiped ? ["awk", ""] : ["ls"], written), complaint: pipeline.isPiped ? name : "" };
  }
  if (ANY_CMDLET.test(name) || isListed(KEYWORDS_AND_ALIASES, lower)) unreadable();

  pipeline.programs.push(name);
  pipeline.redirectsErrors ||= written.redirects.some(
    ({ operator, descriptor }) => descriptor === 2 || operator[0] === "&",
  );
  return command([asPath(written.name), ...written.args.map(programArgument)], written);
}

/** A value that stands alone is printed, a line for each word. */
export function echo(words: ShellWord[], written: Pick<WrittenCommand, "redirects" | "text">): Node {
  return showingStatus(command(["printf", "%s\\n", ...words], written));
}

export function command(
  words: (string | ShellWord)[],
  written?: Pick<WrittenCommand, "redirects" | "text">,
): SimpleCommand {
  return {
    kind: "command",
    assignments: [],
    words: words.map((word) => (typeof word === "string" ? literal(word) : word)),
    redirects: written?.redirects ?? [],
    text: written?.text ?? "",
  };
}

export function isSuccessFlag(part: ShellWord["parts"][number]): boolean {
  return part.kind === "variable" && part.name === "?";
}

/** `$?` prints as a word, so a command that shows it is one of two. */
function showingStatus(simple: SimpleCommand): Node {
  if (!simple.words.some(({ parts }) => parts.some(isSuccessFlag))) return simple;
  const showing = (value: string): Node => ({
    ...simple,
    words: simple.words.map(({ parts }) => ({
      parts: parts.map((part) => (isSuccessFlag(part) ? text(value) : part)),
    })),
  });
  return keepingStatus({ kind: "if", condition: UNCHANGED, consequent: showing("True"), alternate: showing("False") });
}

function programArgument({ words }: Argument): ShellWord {
  const word = { parts: words.flatMap(({ parts }, at) => (at === 0 ? parts : [text(","), ...parts])) };
  return textOf(word).length < 300 && PATH_ARGUMENT.test(textOf(word)) ? asPath(word) : word;
}
