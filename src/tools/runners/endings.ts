import type { Invocation } from "../../model/invocation.ts";

const LONGEST_END = 6_000;
/** What launchers print after the program that they started has ended. */
const AFTERWORD =
  /^(?:npm (?:error|ERR!|warn|notice)|ELIFECYCLE|ERR_PNPM_|error Command failed|info Visit|error: script |make(?:\[\d+\])?: |exit status \d|Node\.js v\d|Shell cwd was reset|note: run with `RUST_BACKTRACE)/;
/** Lines that go with the error above them: stack frames, quoted source and its underlining. */
const DETAIL =
  /^(?:at |from \S+:\d|\d* *\||[\^~]+$|[}\]],?$|--> |= (?:note|help)|code: |\.\.\. \d+ more|goroutine \d|created by |\S+\.go:\d+|[\w./*()-]+\(.*\)$|\[signal )/;
const CRASHES = [
  /^(?:\S+(?:\(\d+,\d+\):|:\d+:\d+ -) )?error (?:TS|CS)\d+: /,
  /^Found [1-9]\d* errors? in /,
  /^\S+\.(?:c|cc|cpp|h|hpp|m|swift|java|kt):\d+(?::\d+)?: (?:fatal )?error: /,
  /^error(?:\[E\d{4}\]: |: could not compile |: aborting due to )/,
  /^(?:panic|fatal error): \S/,
  /^Exception in thread "|^Unhandled exception\.|^(?:PHP )?Fatal error: /,
  /Segmentation fault(?::? \d+| +\(core dumped\).*)?$|\(core dumped\)$|^Abort trap: \d|^FATAL ERROR: .*heap/,
  /^\[?UnhandledPromiseRejection/,
];

/** Whether the last lines are a compiler's errors or a runtime's crash. */
export function endsInCrash(text: string): boolean {
  const lines = lastLines(text);
  // Node prints its version after an uncaught error and at no other time.
  if (/^Node\.js v\d+\.\d+\.\d+$/.test(lines.at(-1) ?? "") && lines.some((line) => line.startsWith("at "))) return true;
  const own = lines.slice(0, lines.findLastIndex((line) => !AFTERWORD.test(line)) + 1);
  const last = own.at(-1) ?? "";
  if (own.slice(-2).some((line) => /^thread '.*panicked at /.test(line))) return true;
  if (/^[\w.]+(?:Error|Exception)\b/.test(last) && own.includes("Traceback (most recent call last):")) return true;
  const isCrash = (line: string) => CRASHES.some((crash) => crash.test(line));
  return isCrash(own.findLast((line) => isCrash(line) || !DETAIL.test(line)) ?? "");
}

/** Whether a script's last words are that it did not deploy. */
export function refusesToDeploy(text: string): boolean {
  const refusal =
    /\b(?:refus(?:ing|ed) to|not|cannot|can't|won't|skipping|aborting|cancell?ing) (?:the )?(?:deploy|publish|releas)(?:e|ing|ment)?\b(?! (?:notes|hooks?|docs)\b)|\b(?:deploy(?:ment)?|publish|release) (?:was |is )?(?:aborted|refused|cancell?ed|blocked|skipped)\b|(?:^|[.,;:!] )abort(?:ed|ing)[.!]*$/i;
  const lines = lastLines(text, 3);
  const at = lines.findLastIndex((line) => refusal.test(line));
  return at >= 0 && !lines.slice(at + 1).some((line) => /deployed|published|success|complete|https:/i.test(line));
}

/** Each captures what was not found or not understood. */
const NOT_STARTED = [
  /command not found: (\S+)$/,
  /(\S+): (?:command not found|not found|No such file or directory)$/,
  /(?:Missing script:|Script not found|Couldn't find a script named) "?([^\s"]+)/,
  /Command "(\S+)" not found/,
  /No rule to make target ['`](\S+)'\./,
  /No module named (\w+)$/,
  /Failed to spawn: `(\S+)`/,
  /(?:[uU]nknown|[uU]nrecognized|[uU]nexpected|[iI]nvalid) (?:option|argument|flag)s?:? ['"`]?(-[\w-]+)/,
  /flag provided but not defined: (-[\w-]+)/,
];

/**
 * Whether the output says that this invocation's program, script or option does not exist, so that nothing ran.
 * The complaint must name a word of the command, as the output may be another's too.
 */
export function neverStarted({ path, program, args }: Invocation, text: string): boolean {
  const lines = lastLines(text);
  const echoed = lines.flatMap((line) => /^[>$] (\S+)/.exec(line)?.[1] ?? []);
  const words = [path, program, ...args.map((arg) => arg.split("=", 1)[0]), ...echoed];
  return lines.some((line) => NOT_STARTED.some((complaint) => words.includes(complaint.exec(line)?.[1] ?? "\n")));
}

function lastLines(text: string, most = Number.POSITIVE_INFINITY): string[] {
  const raw = text.slice(-LONGEST_END).split("\n");
  const lines: string[] = [];
  for (let at = raw.length - 1; at >= 0 && lines.length < most; at--) {
    const line = raw[at]?.trim().slice(0, 300);
    if (line) lines.push(line);
  }
  return lines.reverse();
}
