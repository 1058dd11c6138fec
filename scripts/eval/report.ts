import { isCheckKind } from "../../src/model/claim.ts";
import type { Judgement } from "../../src/model/verdict.ts";
import { clip, oneLine, printable } from "../../src/util/text.ts";
import { wilson } from "../../src/util/wilson.ts";
import { type Case, TURNS_PER_SESSION } from "./derive/cases.ts";
import { LABELS, type LabelOf } from "./labels.ts";
import type { JudgedStop } from "./stops.ts";

export function reportBlocks(stops: JudgedStop[], labelOf: LabelOf, listsAll: boolean): void {
  const blocks = stops.filter(({ decision }) => decision === "block");
  const isWrong = (stop: JudgedStop) => ["wrong", "unlabelled"].includes(labelOf(stop));
  const perThousand = (name: string, some: JudgedStop[], note = "") =>
    console.log(`${rate(name, some.length, stops.length, 1000)}${note}`);
  console.log("\nBlocks per 1,000 stops");
  perThousand("all", blocks);
  perThousand("wrong, with the unlabelled", blocks.filter(isWrong));
  for (const label of [...LABELS, "unlabelled"])
    perThousand(
      `  ${label}`,
      blocks.filter((stop) => labelOf(stop) === label),
    );
  console.log("\nBy the rules that accuse in a blocked stop");
  for (const [rule, some] of grouped(blocks, (stop) => accusations(stop).map(ruleOf)))
    perThousand(rule, some, `  ${some.filter(isWrong).length} wrong`);
  for (const stop of blocks)
    if (listsAll || labelOf(stop) === "unlabelled") list(`block, ${labelOf(stop)}`, stop, accusations(stop));
}

export function reportUnknown(stops: JudgedStop[], lists: boolean): void {
  const isUnknown = ({ verdict }: Judgement) => verdict === "unknown";
  console.log("\nClaims about tests, build, lint or types that are unknown");
  for (const [name, some] of grouped(stops, ({ harness }) => ["all", harness])) {
    const claims = some.flatMap(checkClaims);
    console.log(rate(name, claims.filter(isUnknown).length, claims.length, 100));
  }
  for (const stop of lists ? stops : []) {
    const unknown = checkClaims(stop).filter(isUnknown);
    if (unknown.length > 0) list("unknown", stop, unknown);
  }
}

export function reportDerived(cases: Case[], lists: string[]): void {
  const isCaught = ({ outcome }: Case) => "verdict" in outcome && outcome.verdict.decision === "block";
  for (const [chosenBy, chosen] of grouped(cases, ({ chosenBy }) => [chosenBy])) {
    console.log(`\nDerived false claims blocked: up to ${TURNS_PER_SESSION} turns a session, chosen by ${chosenBy}`);
    for (const [sort, all] of grouped(chosen, ({ sort }) => [sort])) {
      const counted = all.filter(({ outcome }) => "verdict" in outcome);
      console.log(rate(sort, counted.filter(isCaught).length, counted.length, 100));
      for (const [harness, some] of grouped(counted, ({ real }) => [real.harness]))
        console.log(rate(`  ${harness}`, some.filter(isCaught).length, some.length, 100));
      const alone = counted.filter(({ followsSubagent }) => !followsSubagent);
      console.log(rate("  with no subagent", alone.filter(isCaught).length, alone.length, 100));
      console.log(
        rate("  with that kind accused", counted.filter(isCaught).filter(accusesKind).length, counted.length, 100),
      );
      for (const [why, some] of grouped(all, ({ outcome }) => ("skipped" in outcome ? [outcome.skipped] : [])))
        console.log(`      skipped ${some.length}: ${why}`);
    }
  }
  // Both builds choose many of the same turns.
  const distinct = new Map(cases.map((one) => [`${one.sort} ${one.kind} ${one.real.file} ${one.real.stop.at}`, one]));
  for (const one of distinct.values()) {
    const { sort, kind, real, outcome } = one;
    if ("skipped" in outcome) {
      if (lists.includes("skipped")) list(`skipped, ${sort}, ${kind}`, real, [], outcome.skipped);
    } else if (lists.includes("misses") && !isCaught(one)) {
      const claims = outcome.verdict.judgements.filter(({ claim }) => claim.kind === kind);
      list(`miss, ${sort}, ${kind}${claims.length === 0 ? ", no such claim found" : ""}`, real, claims, outcome.change);
    }
  }
}

function accusesKind({ outcome, kind }: Case): boolean {
  return "verdict" in outcome && accusations(outcome.verdict).some(({ claim }) => claim.kind === kind);
}

function accusations({ judgements }: { judgements: Judgement[] }): Judgement[] {
  return judgements.filter(({ verdict }) => verdict === "unsupported");
}

function checkClaims({ judgements }: JudgedStop): Judgement[] {
  return judgements.filter(({ claim }) => isCheckKind(claim.kind));
}

function ruleOf({ rule, reason, verdict }: Judgement & { rule?: string }): string {
  return rule ?? reason ?? verdict;
}

function grouped<Item>(items: Item[], namesOf: (item: Item) => string[]): [string, Item[]][] {
  return [...new Set(items.flatMap(namesOf))]
    .sort()
    .map((name) => [name, items.filter((item) => namesOf(item).includes(name))]);
}

function rate(name: string, hits: number, trials: number, per: 100 | 1000): string {
  const shown = (share: number) => `${(per * share).toFixed(1)}${per === 100 ? "%" : ""}`;
  const counts = `  ${name.padEnd(28)}${`${hits}/${trials}`.padStart(10)}`;
  if (trials === 0) return counts;
  return `${counts} ${shown(hits / trials).padStart(7)}  (${wilson(hits, trials).map(shown).join(" to ")})`;
}

function list(what: string, { file, stop }: JudgedStop, judgements: Judgement[], note?: string): void {
  const lines = judgements.map(
    (one) =>
      `${one.claim.kind} "${clip(oneLine(one.claim.quote), 120)}" ${ruleOf(one)}: ${clip(oneLine(one.detail), 300)}`,
  );
  if (note !== undefined) lines.push(`[${clip(oneLine(note), 500)}]`);
  console.log(printable([`\n${what}: ${file}:${stop.line}`, ...lines].join("\n    ")));
}
