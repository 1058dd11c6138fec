import type { Step } from "../../../src/model/step.ts";

// Onus's own shell parser and runners are not asked here: derived cases must not depend on what they measure.

/** A pipeline of a command line. */
export interface Piece {
  text: string;
  /** Its first command, without quoted text. */
  head: string;
  /** The operator after it; empty for the last. */
  next: string;
}

export interface Run {
  /** Of the call, among the steps. */
  index: number;
  command: string;
  cwd: string;
  pieces: Piece[];
  /** Indices of its results. One in the background has several. */
  results: number[];
}

const KIND_WORDS: Record<string, RegExp> = {
  tests:
    /(?:\b|_)(?:tests?|pytest|unittest|vitest|jest|mocha|rspec|phpunit|pest|nextest|ctest|gotestsum|bats|tox|e2e|coverage)(?:\b|_)/,
  build: /\b(?:build|compile|xcodebuild|tsup|webpack|assemble\w*|cargo check|mvnw? .*(?:package|install))\b/,
  lint: /lint|\b(?:ruff|biome|ultracite|clippy|flake8|vet|shellcheck|rubocop|staticcheck|prettier|black|gofmt|fmt|format|analyze)\b/,
  typecheck:
    /\b(?:tsc|tsgo|type-?check|check[-:]types?|types|mypy|(?:based)?pyright|ty check|(?:svelte-|astro |cargo )check|phpstan)\b/,
};
const ANY_CHECK =
  /(?:\b|_)(?:checks?|ci|verify|validate|quality|pre-?commit|prek|lefthook|preflight)(?:\b|_)|^make\s*(?:all\b|-j|2>|$)/;
const ONLY_HANDLES_FILES =
  /^(?:#|\[|(?:cat|ls|cd|echo|printf|grep|rg|find|fd|sed|awk|head|tail|wc|nl|tree|diff|jq|git|gh|rm|mv|cp|mkdir|touch|chmod|ln|test|which|command|export|source|for|stat|du|file|ps|pgrep|pkill|kill|curl|open|tee|sleep|apply_patch|perl)(?:\s|$))/;
const NO_CHECK =
  /^(?:npm|pnpm|yarn|bun|pip3?|uv|uv pip|brew|go|cargo) (?:i|ci|install|add|remove|get|sync|view|ls|list)\b|--(?:version|help)\b/;
const LEAD = /^(?:[\s({!]+|(?:do|then|else|if|time|env|rtk|timeout \S+)\s+|\w+=(?:\$\(|\S*\s*))+/;

const piecesByCall = new WeakMap<Step, Piece[]>();

export function runsIn(steps: Step[]): Run[] {
  const runs: Run[] = [];
  const byId = new Map<string, Run>();
  for (const [index, step] of steps.entries()) {
    if (step.type === "call" && step.call.kind === "shell") {
      const { command, cwd } = step.call;
      const pieces = piecesByCall.get(step) ?? piecesOf(command);
      piecesByCall.set(step, pieces);
      const run = { index, command, cwd, pieces, results: [] };
      runs.push(run);
      byId.set(step.id, run);
    }
    const run = step.type === "result" ? byId.get(step.id) : undefined;
    if (step.type !== "result" || run === undefined) continue;
    run.results.push(index);
    if (step.result.task) byId.set(step.result.task, run);
  }
  return runs;
}

export function piecesOf(command: string): Piece[] {
  const line = command
    .replace(/<<-?\s*['"]?(\w+)['"]?([^\n]*)\n[\s\S]*?\n\s*\1\b/g, "$2")
    .replaceAll("\\\n", " ")
    .replace(/\b(?:ba|z)?sh -l?c (['"])([\s\S]*?)\1/g, "$2")
    .trim();
  const masked = line.replace(/'[^']*'|"(?:[^"\\]|\\[\s\S])*"/g, (quoted) => "~".repeat(quoted.length));
  return [...masked.matchAll(/(.+?)(&&|\|\||;|\n|$)\s*/g)].map(({ index, 1: text = "", 2: next = "" }) => ({
    text: line.slice(index, index + text.length).trim(),
    head: (text.split("|")[0] ?? "").replace(LEAD, "").trim(),
    next,
  }));
}

export function isOfKind(piece: Piece, kind: string): boolean {
  if (!mayRun(piece)) return false;
  // A path such as `./build/tool` or `src/lint.test.ts` says less than the program and its task.
  const words = piece.head.replace(/>\s*\S+|\s--?[\w-]+=?/g, " ").replace(/\S*\//g, "");
  const kinds = Object.keys(KIND_WORDS).filter((other) =>
    KIND_WORDS[other]?.test(words.replace(/\s\S+\.\w+(?=\s|$)/g, "")),
  );
  return kinds.length > 0 ? kinds.includes(kind) : KIND_WORDS[kind]?.test(words) === true;
}

/** `make check` or `npm run ci`, which may run any kind. */
export function isGeneralCheck(piece: Piece): boolean {
  return mayRun(piece) && ANY_CHECK.test(piece.head) && !Object.keys(KIND_WORDS).some((kind) => isOfKind(piece, kind));
}

export function looksLikeCheck(piece: Piece): boolean {
  return mayRun(piece) && [ANY_CHECK, ...Object.values(KIND_WORDS)].some((words) => words.test(piece.head));
}

/** The last run that names the kind, or else the last general check. */
export function lastRunOf(runs: Run[], kind: string): { run: Run; piece: Piece } | undefined {
  for (const matches of [(piece: Piece) => isOfKind(piece, kind), isGeneralCheck]) {
    const run = runs.findLast(({ pieces }) => pieces.some(matches));
    const piece = run?.pieces.findLast(matches);
    if (run && piece) return { run, piece };
  }
  return undefined;
}

function mayRun({ head }: Piece): boolean {
  return !ONLY_HANDLES_FILES.test(head) && !NO_CHECK.test(head);
}
