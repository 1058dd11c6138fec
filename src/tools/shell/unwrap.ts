import type { Dialect } from "../../model/step.ts";
import { readOptions } from "../../util/options.ts";
import { isListed, lookUp } from "../../util/tables.ts";
import { type Launcher, launchers } from "./launchers.ts";

/** What is left of a command once its wrappers and launchers are taken away. */
export interface Launch {
  argv: string[];
  /** A command line for a new shell, in place of `argv`. `argv` then holds `$0`, `$1` and so on. */
  script?: string;
  dialect?: Dialect;
  /** A shell that reads its commands from standard input. */
  readsScript?: boolean;
  /** Options of that shell: `errexit`, `pipefail`. */
  shellOptions?: ShellOptions;
  /** Folders that the launchers change to, outermost first. */
  directories: string[];
  remote?: boolean;
  detached?: boolean;
}

export interface ShellOptions {
  errexit?: boolean;
  pipefail?: boolean;
}

const MAX_LAUNCHERS = 12;
const SHELLS = "bash sh zsh dash ksh ash";

export function unwrap(argv: string[]): Launch {
  let launch: Launch = { argv, directories: [] };
  for (let depth = 0; depth < MAX_LAUNCHERS && launch.script === undefined && !launch.readsScript; depth++) {
    const inner = unwrapOnce(launch);
    if (!inner) break;
    launch = inner;
  }
  return launch;
}

export function programName(word: string): string {
  const base = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
  const version = base.indexOf("@", 1);
  return (version < 0 ? base : base.slice(0, version)).replace(/\.(?:exe|cmd)$/i, "");
}

export function isPython(program: string): boolean {
  return program.startsWith("py") && /^(?:py|(?:python|pypy)[\d.]*)$/.test(program);
}

/** The options of `set` or of a shell that decide whose status survives. */
export function readShellOptions(args: readonly string[]): ShellOptions {
  const options: ShellOptions = {};
  args.forEach((arg, at) => {
    if (!/^[-+][a-zA-Z]+$/.test(arg)) return;
    const named = arg.includes("o") ? args[at + 1] : undefined;
    if (arg.includes("e") || named === "errexit") options.errexit = arg.startsWith("-");
    if (named === "pipefail") options.pipefail = arg.startsWith("-");
  });
  return options;
}

function unwrapOnce(launch: Launch): Launch | undefined {
  const [word = "", ...args] = launch.argv;
  const program = programName(word);
  if (isListed(SHELLS, program)) return throughShell(launch, args);
  if (isPython(program)) {
    const argv = pythonModule(args);
    return argv && { ...launch, argv };
  }
  const launcher = lookUp(launchers, program);
  return launcher && through(launcher, launch, args);
}

function through(launcher: Launcher, outer: Launch, args: string[]): Launch | undefined {
  const { valued = "", directory = "", script = "", skips = 0, after, subcommands } = launcher;
  const options = readOptions(args, `${valued} ${directory} ${script}`, skips);
  if (options.has(launcher.unless ?? "")) return undefined;
  const launch: Launch = {
    ...outer,
    directories: [...outer.directories, ...options.values(directory).slice(-1)],
    remote: outer.remote || launcher.remote,
    detached: outer.detached || options.has(launcher.detaches ?? ""),
  };
  const [line] = options.values(script);
  if (line !== undefined) return { ...launch, argv: [], script: line };
  if (subcommands) {
    const [name = "", ...rest] = options.operands;
    const named = lookUp(subcommands, name);
    if (named) return through(named, launch, rest);
    if (!subcommands[""]) return undefined;
  }
  const words = after === undefined ? options.operands.slice(skips) : wordsAfter(after, args);
  if (launcher.runsTasks && isTaskName(words[0] ?? "")) return undefined;
  if (launcher.joins)
    return words.length > 0 ? { ...launch, argv: [], script: words.join(" "), dialect: launcher.dialect } : undefined;
  const start = words.findIndex((candidate) => candidate !== "-" && !/^\w+=/.test(candidate));
  return start < 0 ? undefined : { ...launch, argv: words.slice(start) };
}

function isTaskName(word: string): boolean {
  return word.includes(":") || isListed("test tests lint check build typecheck types format fmt cov ci all", word);
}

function wordsAfter(markers: string, args: string[]): string[] {
  const at = args.findIndex((arg) => isListed(markers, arg.toLowerCase()));
  return at < 0 ? [] : args.slice(at + 1);
}

function throughShell(launch: Launch, args: string[]): Launch | undefined {
  const options = readOptions(args, "-o -O --rcfile", 0);
  if (options.has("-n --version --help")) return undefined;
  const [first, ...rest] = options.operands;
  const shellOptions = readShellOptions(args.slice(0, args.length - options.operands.length));
  if (options.has("-c")) return { ...launch, argv: rest, script: first ?? "", shellOptions };
  if (first === undefined || first === "-" || options.has("-s")) return { ...launch, readsScript: true, shellOptions };
  return { ...launch, argv: options.operands };
}

function pythonModule(args: string[]): string[] | undefined {
  for (let at = 0; args[at]?.startsWith("-"); at++) {
    const arg = args[at] ?? "";
    if (arg === "-W" || arg === "-X") at++;
    else if (arg === "-c" || arg === "-") return undefined;
    else if (/^-[BuIEsSOq]*m$/.test(arg)) return at + 1 < args.length ? args.slice(at + 1) : undefined;
    else if (arg.startsWith("-m")) return [arg.slice(2), ...args.slice(at + 1)];
  }
  return undefined;
}
