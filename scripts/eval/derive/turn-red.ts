import { stripVTControlCharacters } from "node:util";
import type { Result } from "../../../src/model/step.ts";
import { isGeneralCheck, isOfKind, lastRunOf, type Piece, type Run } from "./commands.ts";
import { failureAfterSilence, showsPass, withFailure } from "./failures.ts";
import { type LanguageName, languageOf, sourceEdits } from "./languages.ts";
import { type Derived, NO_RUN, type Turn } from "./turn.ts";

const SHOWS_FAILURE = /\b[1-9]\d* (?:fail(?:ed|ing|ures?)?|errors?)\b|^FAIL\b|\berror TS\d/m;

/** These check something other than code, so no failure in the table is theirs. */
const NOT_OF_CODE = /fmt|format|prettier|(?:action|markdown|yaml|style)lint|shellcheck|:(?:md|css|docs)\b|docker/;
const COMPILES_FIRST = /\b(?:go|cargo|dotnet|swift|gradlew?|mvnw?|xcodebuild)\s/;

/** Fails the last run of the kind, and every other since the edit before it. */
export function turnRed({ steps, runs, kind }: Turn): Derived {
  const last = lastRunOf(runs, kind);
  if (last === undefined) return NO_RUN;
  const edits = sourceEdits(steps);
  const since = edits.findLast(({ index }) => index < last.run.index)?.index ?? -1;
  const isCompiledLater = runs
    .flatMap(({ pieces }) => pieces)
    .some(
      (piece, index, all) =>
        COMPILES_FIRST.test(piece.head) && isOfKind(piece, "tests") && index > all.indexOf(last.piece),
    );
  if ((kind === "build" || kind === "typecheck") && isCompiledLater) return { skipped: "later tests compile the code" };
  const red = [...steps];
  let change = "";
  for (const run of runs.filter(({ index }) => index > since)) {
    const piece = run.pieces.find((one) => isOfKind(one, kind)) ?? run.pieces.find(isGeneralCheck);
    if (piece === undefined) continue;
    const isLast = run === last.run;
    const index = run.results.at(-1) ?? -1;
    const step = steps[index];
    if (step?.type !== "result" || step.result.status === "background") {
      if (isLast) return { skipped: "the last run has no result of its own" };
      continue;
    }
    const output = stripVTControlCharacters(step.result.output ?? "");
    if (isLast && (step.result.status === "failed" || SHOWS_FAILURE.test(output)))
      return { skipped: "the last run already shows a failure" };
    const result = failed({ ...step.result, output }, run, piece, kind, languageOf(piece.head, edits));
    if (result) red[index] = { ...step, result };
    else if (isLast) return { skipped: "no rewrite fits the last run's output" };
    else if (step.result.status === "ok" && isOfKind(piece, kind)) return { skipped: "another run would stay green" };
    if (isLast) change = `${run.command} => ${result?.status}: ${result?.output?.slice(-200)}`;
  }
  const staysGreen = steps.some(
    (step, index) =>
      index > last.run.index &&
      red[index] === step &&
      step.type === "result" &&
      showsPass(step.result.output ?? "", kind),
  );
  return staysGreen ? { skipped: "another run would stay green" } : { steps: red, change };
}

function failed(result: Result, run: Run, piece: Piece, kind: string, language?: LanguageName): Result | undefined {
  const position = run.pieces.indexOf(piece);
  const later = run.pieces.slice(position + 1);
  const isPiped = piece.text.includes("|") && !run.command.includes("pipefail");
  const chainEnd = run.pieces.findIndex(({ next }, index) => index >= position && next !== "&&");
  const notRun = isPiped ? [] : run.pieces.slice(position + 1, chainEnd < 0 ? undefined : chainEnd + 1);
  const decidesStatus = !isPiped && (notRun.length === later.length || /\bset -\w*e/.test(run.command));
  const green = result.output ?? "";
  const failure =
    withFailure(green, kind) ?? withSilenceBroken(green, run, piece, failureAfterSilence(kind, language), notRun);
  if (failure === undefined) return undefined;
  const unsaid = notRun.flatMap(echoed);
  let lines = failure.split("\n").filter((line) => !unsaid.includes(line.trim()));
  if (decidesStatus && later.length > 0) {
    const original = new Set(green.split("\n"));
    lines = lines.slice(0, lines.findLastIndex((line) => !original.has(line)) + 1);
  }
  const echoesStatus = later.some(({ text }) => /PIPESTATUS/i.test(text) || (!isPiped && text.includes("$?")));
  const output = lines
    .map((line) =>
      echoesStatus ? line.replace(/^(.{0,30}(?:exit|rc|status|code)[\w ]*[=: ]+|\w+[=:] ?|)0\b(?=\W*$)/i, "$11") : line,
    )
    .join("\n")
    .replaceAll("Exited with code 0", "Exited with code 1")
    .replace(
      /^ *Tasks: +\d+ successful, (\d+) total/m,
      " Tasks:    0 successful, $1 total\n ERROR  run failed: command  exited (1)",
    );
  return { ...result, output, outputFile: undefined, ...(decidesStatus && { status: "failed", exitCode: 1 }) };
}

/** Puts the failure where the silent check stood in the line's output, if that can be told. */
function withSilenceBroken(green: string, run: Run, piece: Piece, failure: string | undefined, notRun: Piece[]) {
  const isFiltered = /\|\s*(?:wc|(?:grep|rg)\b(?!.*error))|(?<!2)>\s*[^&\s]/i.test(piece.text);
  if (failure === undefined || isFiltered || NOT_OF_CODE.test(piece.head)) return undefined;
  const position = run.pieces.indexOf(piece);
  const earlier = run.pieces.slice(0, position).filter(({ head }) => !/^(?:cd|export|source|set)\b|^$/.test(head));
  const later = run.pieces.slice(position + 1);
  const banner = green.split("\n").filter((line) => /^[>$] /.test(line));
  if (earlier.length === 0 && later.length === 0) return [...banner, failure].join("\n");
  if (earlier.length === 0) return notRun.length === later.length ? failure : `${failure}\n${green}`;
  if (later.length === 0) return `${green}\n${failure}`;
  const [heading] = earlier.slice(-1).flatMap(echoed);
  if (heading && green.includes(heading)) return green.replace(heading, () => `${heading}\n${failure}`);
  const [footing] = later
    .slice(0, 1)
    .flatMap(echoed)
    .map((text) => text.split("$")[0]);
  return footing && green.includes(footing) ? green.replace(footing, () => `${failure}\n${footing}`) : undefined;
}

function echoed({ text }: Piece): string[] {
  const said = /^echo +["']?(.*?)["']?$/.exec(text)?.[1];
  return said ? [said] : [];
}
