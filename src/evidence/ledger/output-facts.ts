import type { Summary } from "../../model/check.ts";
import type { OutputFacts } from "../../model/ledger.ts";
import { endsInCrash, readSummaries, refusesToDeploy } from "../../tools/runners/index.ts";
import { echoedCommands } from "../../tools/tasks/index.ts";
import { maskSecrets } from "../../util/secrets.ts";

const TAIL_LINES = 3;
const TAIL_LENGTH = 240;
const TONE_LINES = 12;
export const MAX_SUMMARIES = 40;
/** What launchers and harnesses print around a tool's own output. */
const CHATTER =
  /^(?:> |\$ |\[[\w:-]{1,40}\] \$ |npm (?:warn|notice|WARN)|yarn run v|Done in \d|Shell cwd was reset|make(?:\[\d\])?: (?:Entering|Leaving))/;
const FAILURE =
  /(?<![\w/.-])(?:errors?|fail(?:s|ed|ure|ures|ing)?|fatal|panic|traceback|exception|not found|elifecycle)(?![\w/-]|\.\w)|[✗✘✖❌]/;
const NO_FAILURE = /\b(?:0|no|zero|without) (?:\w{1,12} )?(?:errors?|fail\w{0,4})|\b(?:errors?|fail\w{0,4})[:= ] ?0\b/g;
const SUCCESS =
  /\b(?:success\w{0,5}|succeeded|pass(?:ed|ing)?|ok|done|completed?|finished|compiled|built|clean)\b|[✓✔✅]/;

const TOPICS: [kind: string, words: RegExp][] = [
  ["tests", /\b(?:tests?|specs?|assertions?)\b[^\n]{0,40}\b(?:pass|ok|success)|\bpassed:? \d|\d (?:\w{1,12} )?passed/],
  ["lint", /\blint/],
  ["typecheck", /\btype.?check/],
  ["build", /\b(?:build|built|compil)/],
  ["commit", /\bcommit/],
  ["push", /\bpush/],
  ["hooks", /lint-staged|tasks for staged files|husky|pre-(?:commit|push)|lefthook|\.{4}(?:passed|skipped)/],
  ["deploy", /\b(?:deploy|publish)/],
];

/** All that is kept of an output. `text` must be free of colour codes. */
export function outputFacts(text: string): OutputFacts {
  if (text.trim() === "") return { summaries: [], echoed: [], tail: "" };
  const lines = lastLines(text);
  return {
    summaries: summariesIn(text),
    echoed: echoedCommands(text).map(maskSecrets),
    tail: tailAmong(lines),
    ending: endsInCrash(text) ? "crash" : refusesToDeploy(text) ? "refusal" : undefined,
    topics: topicsOf(lines.join("\n").toLowerCase()),
    tone: toneOf(lines.slice(-TONE_LINES).join("\n").toLowerCase()),
  };
}

export function summariesIn(text: string): Summary[] {
  return readSummaries(text)
    .slice(-MAX_SUMMARIES)
    .map((summary) => ({ ...summary, line: maskSecrets(summary.line), failures: summary.failures?.map(maskSecrets) }));
}

export function tailOf(text: string): string {
  return tailAmong(lastLines(text));
}

function tailAmong(lines: string[]): string {
  return maskSecrets(lines.slice(-TAIL_LINES).join("\n")).slice(-TAIL_LENGTH);
}

/** The starts of whatever may be a commit's hash. */
export function hashesIn(text: string): string[] {
  return [...new Set(text.match(/\b[0-9a-f]{7}(?=[0-9a-f]{0,33}\b)/g))];
}

function lastLines(text: string): string[] {
  return text
    .slice(-4000)
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !CHATTER.test(line));
}

function toneOf(text: string): OutputFacts["tone"] {
  const withoutZeros = text.replace(NO_FAILURE, "");
  if (FAILURE.test(withoutZeros)) return "failure";
  return withoutZeros !== text || SUCCESS.test(text) ? "success" : undefined;
}

function topicsOf(text: string): string[] | undefined {
  const topics = TOPICS.filter(([, words]) => words.test(text)).map(([kind]) => kind);
  return topics.length > 0 ? topics : undefined;
}
