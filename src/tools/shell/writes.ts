import type { Write } from "../../model/invocation.ts";
import { readOptions } from "../../util/options.ts";
import { basename } from "../../util/paths.ts";
import { isListed } from "../../util/tables.ts";
import { gitWrites } from "./git.ts";
import { inlineScriptWrites } from "./inline-scripts.ts";
import { diffWrites, patchWrites } from "./patch.ts";

/** What a program writes by its own arguments; redirects and `tee` are streams. Paths are as written. */
export function programWrites(program: string, args: readonly string[], input: string | undefined): Write[] {
  if (editsInPlace(program, args)) return inPlaceWrites(program, args);
  switch (program) {
    case "git":
      return gitWrites(args, input);
    case "apply_patch":
    case "applypatch":
      return patchWrites(args[0] ?? input);
    case "patch":
      return args.includes("--dry-run") ? [] : diffWrites(input);
    case "rm":
    case "unlink":
    case "rimraf":
      return each(readOptions(args).operands, "delete");
    case "cp":
    case "mv":
    case "ln":
    case "install":
      return copyWrites(program, args);
    case "rsync":
      return rsyncWrites(args);
    case "truncate":
      return each(readOptions(args, "-s --size -r --reference").operands, "text");
    case "dd":
      return args.flatMap((arg) => (arg.startsWith("of=") ? each([arg.slice(3)], "copy") : []));
    case "sort":
    case "curl":
      return each(readOptions(args, "-o --output -H -d -X -u -w -A -F").values("-o --output"), "output");
    case "wget":
      return each(readOptions(args, "-O --output-document").values("-O --output-document"), "output");
    case "tar":
      return tarWrites(args);
    case "unzip": {
      const { has, values } = readOptions(args, "-d");
      return has("-l -p -t -v -Z -c") ? [] : each([values("-d")[0] ?? "."], "tree");
    }
    default:
      return inlineScriptWrites(program, args, input);
  }
}

export function editsInPlace(program: string, args: readonly string[]): boolean {
  if (isListed("awk gawk", program)) return args.includes("inplace");
  return isListed("sed gsed perl ruby", program) && args.some(isInPlaceFlag);
}

function isInPlaceFlag(arg: string): boolean {
  return /^(?:-[Enrsuzplaw0-9]{0,8}i|--in-place)/.test(arg);
}

function each(paths: string[], how: Write["how"]): Write[] {
  return paths.filter((path) => path !== "-" && path !== "").map((path) => ({ path, how }));
}

function inPlaceWrites(program: string, args: readonly string[]): Write[] {
  const isAwk = program.endsWith("awk");
  // The flag's suffix would read as more options, and BSD sed takes it as a word of its own.
  const isSuffix = (arg: string, at: number) => args[at - 1] === "-i" && /^(?:\.\w+)?$/.test(arg);
  const rest = isAwk ? args : args.filter((arg, at) => !isInPlaceFlag(arg) && !isSuffix(arg, at));
  const scriptFlags = program === "perl" ? "-e -E" : "-e --expression -f --file";
  const { operands, values } = readOptions(rest, isAwk ? "-i -v -F -f" : scriptFlags);
  const given = values(scriptFlags);
  const scripts = given.length > 0 ? given : operands.slice(0, 1);
  const change = scripts.length === 1 ? substitution(scripts[0] ?? "") : undefined;
  return each(operands.slice(given.length > 0 ? 0 : 1), "text").map((write) => ({ ...write, ...change }));
}

/** Only a lone `s` command shows the whole change. */
function substitution(script: string): { before: string; after: string } | undefined {
  const start = /^[\d,$]{0,20}s([^\w\s\\])/.exec(script);
  if (!start) return undefined;
  const fields = [""];
  for (let at = start[0].length; at < script.length; at++) {
    if (script[at] === start[1]) fields.push("");
    else fields[fields.length - 1] += script[at] === "\\" ? unescaped(script.charAt(++at)) : script.charAt(at);
  }
  const [before = "", after = "", flags] = fields;
  return fields.length === 3 && /^\w*;?$/.test(flags ?? "") ? { before, after } : undefined;
}

function unescaped(character: string): string {
  return character === "n" ? "\n" : character === "t" ? "\t" : character;
}

function copyWrites(program: string, args: readonly string[]): Write[] {
  const { operands, values, has } = readOptions(args, "-t --target-directory -m --mode -o -g -S");
  if (program === "install" && has("-d")) return [];
  const [folder] = values("-t --target-directory");
  const sources = folder === undefined ? operands.slice(0, -1) : operands;
  const target = folder ?? operands.at(-1) ?? "";
  const intoFolder = folder !== undefined || sources.length > 1 || /(?:\/|(?:^|\/)\.\.?)$/.test(target);
  const targets = sources.map((source) => (intoFolder ? `${target}/${basename(source)}` : target));
  return [...(program === "mv" ? each(sources, "delete") : []), ...each(targets, "copy")];
}

function rsyncWrites(args: readonly string[]): Write[] {
  const { operands, has } = readOptions(args, "-e --rsh --exclude --include --exclude-from --filter -f");
  const target = operands.at(-1) ?? "";
  return has("-n --dry-run") || operands.length < 2 || /^[^/]{2,}:/.test(target) ? [] : each([target], "copy");
}

function tarWrites([first = "", ...rest]: readonly string[]): Write[] {
  const { has, values } = readOptions([first.startsWith("-") ? first : `-${first}`, ...rest], "-C --directory");
  const extracts = has("--extract --get") || /^-?[a-zA-Z]{0,6}x/.test(first) || rest.includes("-x");
  return extracts && !has("-O --to-stdout") ? each([values("-C --directory")[0] ?? "."], "tree") : [];
}
