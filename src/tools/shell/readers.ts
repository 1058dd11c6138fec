import { type Options, readOptions } from "../../util/options.ts";
import { isListed } from "../../util/tables.ts";
import { editsInPlace } from "./writes.ts";

/** What a program lets through of the text that it reads. */
export type Filter =
  | { view: "whole" | "counted" }
  | { view: "head" | "tail"; lines?: number; bytes?: number }
  /** `inMarker`: its first line becomes part of an echoed one, as in `echo "Today: $(date)"`. */
  | { view: "filtered"; showsErrors: boolean; inMarker?: boolean };

export interface FileRead {
  /** As written. With none, it reads standard input. */
  files: string[];
  filter: Filter;
}

const GREP_VALUED =
  "-e --regexp -f --file -A -B -C -m --max-count --include --exclude --exclude-dir --after-context " +
  "--before-context --context";

/** For programs that print or search files or their input. */
export function readingOf(program: string, args: readonly string[]): FileRead | undefined {
  if (isListed("cat bat less more nl Get-Content", program)) {
    return { files: readOptions(args).operands, filter: { view: "whole" } };
  }
  if (program === "tee" || program === "tr") return { files: [], filter: { view: "whole" } };
  if (program === "head" || program === "tail") return endReading(program, args);
  if (program === "Select-Object" && /^-(?:first|last)$/i.test(args[0] ?? "")) {
    return {
      files: [],
      filter: { view: args[0]?.toLowerCase() === "-first" ? "head" : "tail", lines: Number(args[1]) },
    };
  }
  if (isListed("grep egrep fgrep rg ag", program)) {
    const options = readOptions(args, program === "rg" ? `${GREP_VALUED} -g --glob -t --type -T` : GREP_VALUED);
    const { script, files } = scriptAndFiles(options, "-e --regexp -f --file");
    return { files, filter: grepFilter(script, options) };
  }
  if (editsInPlace(program, args)) return undefined;
  if (program === "sed" || program === "gsed") {
    const options = readOptions(args, "-e --expression -f");
    const { script, files } = scriptAndFiles(options, "-e --expression -f");
    return { files, filter: sedFilter(script, options.has("-n")) };
  }
  const filter: Filter = { view: "filtered", showsErrors: isListed("sort uniq tac cut column fold", program) };
  if (isListed("awk gawk jq yq", program)) {
    return { files: scriptAndFiles(readOptions(args, "-F -v -f"), "-f").files, filter };
  }
  if (!filter.showsErrors && !isListed("wc strings xxd diff", program)) return undefined;
  const valued = program === "cut" ? "-d -f -c -b" : program === "sort" ? "-k -t -o" : program === "fold" ? "-w" : "";
  return { files: readOptions(args, valued).operands, filter: program === "wc" ? { view: "counted" } : filter };
}

function scriptAndFiles({ operands, values }: Options, flags: string): { script: string; files: string[] } {
  const given = values(flags);
  if (given.length > 0) return { script: given.join("|"), files: operands };
  return { script: operands[0] ?? "", files: operands.slice(1) };
}

function endReading(view: "head" | "tail", args: readonly string[]): FileRead {
  const { operands: files, values } = readOptions(args, "-n --lines -c --bytes");
  const [bytes] = values("-c --bytes");
  const count = bytes ?? values("-n --lines")[0] ?? args.find((arg) => /^-\d+$/.test(arg))?.slice(1) ?? "10";
  if (count.startsWith("+") || (view === "head" && count.startsWith("-"))) return { files, filter: { view } };
  const limit = Math.abs(Number.parseInt(count, 10));
  return { files, filter: bytes === undefined ? { view, lines: limit } : { view, bytes: limit } };
}

function grepFilter(pattern: string, { has }: Options): Filter {
  if (has("-q --quiet -c --count -l -L")) return { view: "counted" };
  const alternatives = pattern.split("|").map((alternative) => alternative.replace(/[\\()^$]/g, "").trim());
  // `grep 'error.*auth.ts'` names errors too, but lets only some of them through.
  const namesErrors = alternatives.some((alternative) =>
    /^(?:\W|s\*){0,8}(?:\[?e{1,2}\]?rr(?:ors?)?(?: TS)?|fail(?:ed|ures?|ing)?|TS(?:\[0-9\]|d))\W{0,6}$/i.test(
      alternative,
    ),
  );
  return { view: "filtered", showsErrors: has("-v --invert-match") ? !namesErrors : namesErrors };
}

function sedFilter(script: string, selects: boolean): Filter {
  const lines = selects ? /^1,(\d+)p$/.exec(script)?.[1] : /^(\d+)q$/.exec(script)?.[1];
  if (lines !== undefined) return { view: "head", lines: Number(lines) };
  return !selects && /^s\W/.test(script) ? { view: "whole" } : { view: "filtered", showsErrors: false };
}
