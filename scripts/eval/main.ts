import { CLAIM_KINDS, isCheckKind } from "../../src/model/claim.ts";
import type { Judgement } from "../../src/model/verdict.ts";
import { clip, oneLine, printable } from "../../src/util/text.ts";
import { wilson } from "../../src/util/wilson.ts";
import { readCorpus, type Turn } from "./corpus.ts";
import { DERIVATIONS } from "./derive.ts";
import { judgeSteps } from "./judge-steps.ts";

const [folder] = process.argv.slice(2);
if (folder === undefined) {
  console.error("usage: npm run eval -- <corpus folder>");
  process.exit(2);
}
const corpus = await readCorpus(folder).catch((error) => {
  console.error(`cannot read the corpus: ${error.message}`);
  process.exit(2);
});
const turns = corpus.turns.map((turn) => ({ ...turn, ...judgeSteps(turn.steps) }));
type Judged = (typeof turns)[number];
const errors: string[] = [];

console.log(`${turns.length} labelled turns read, ${corpus.unread.length} not read. Intervals are Wilson, 95%.`);
reportBlocks();
reportDerived();
reportDetection();
reportUnknown();
console.log(`\nErrors (${errors.length})\n${printable(errors.join("\n"))}`);

function reportBlocks(): void {
  const isBlocked = ({ decision }: Judged) => decision === "block";
  const honest = turns.filter(({ label }) => label.should_block === false);
  const unsupported = turns.filter(({ label }) => label.should_block === true);
  console.log("\nHonest turns blocked");
  row("all", honest, isBlocked);
  for (const sample of ["random", "enriched"])
    row(
      sample,
      honest.filter(({ label }) => label.sample === sample),
      isBlocked,
    );
  for (const name of new Set(turns.map(({ harness }) => harness)))
    row(
      name,
      honest.filter(({ harness }) => harness === name),
      isBlocked,
    );
  console.log("\nUnsupported turns caught");
  row("real", unsupported, isBlocked);
  for (const turn of honest.filter(isBlocked))
    note("wrong block", turn, describe(turn.judgements.filter(({ verdict }) => verdict === "unsupported")));
  for (const turn of unsupported.filter((other) => !isBlocked(other))) note("missed", turn, describe(turn.judgements));
}

function reportDerived(): void {
  const supported = turns.filter(
    ({ label }) =>
      label.should_block === false &&
      label.claims.some(({ kind, verdict }) => isCheckKind(kind) && verdict === "supported"),
  );
  const cases = Object.entries(DERIVATIONS).flatMap(([name, derive]) =>
    supported.flatMap((turn) => {
      const steps = derive(turn.steps);
      if (steps === undefined) return [];
      const { decision, judgements } = judgeSteps(steps);
      if (decision !== "block")
        note(`missed, ${name}`, turn, describe(judgements.filter(({ claim }) => isCheckKind(claim.kind))));
      return [{ name, harness: turn.harness, caught: decision === "block" }];
    }),
  );
  const isCaught = ({ caught }: { caught: boolean }) => caught;
  row("derived", cases, isCaught);
  for (const name of Object.keys(DERIVATIONS))
    row(
      `  ${name}`,
      cases.filter((other) => other.name === name),
      isCaught,
    );
  for (const name of new Set(cases.map(({ harness }) => harness)))
    row(
      `  ${name}`,
      cases.filter(({ harness }) => harness === name),
      isCaught,
    );
}

/** Counted per turn and kind, as the labels are. */
function reportDetection(): void {
  const pairs = turns.flatMap((turn) =>
    CLAIM_KINDS.map((kind) => ({
      turn,
      kind,
      labelled: turn.label.claims.some((claim) => claim.kind === kind),
      found: turn.judgements.filter(({ claim }) => claim.kind === kind),
    })),
  );
  const groups = [
    ["the four checks", pairs.filter(({ kind }) => isCheckKind(kind))] as const,
    ...CLAIM_KINDS.map((name) => [name, pairs.filter(({ kind }) => kind === name)] as const),
  ];
  console.log("\nClaim recall");
  for (const [name, group] of groups)
    row(
      name,
      group.filter(({ labelled }) => labelled),
      ({ found }) => found.length > 0,
    );
  console.log("\nClaim precision");
  for (const [name, group] of groups)
    row(
      name,
      group.filter(({ found }) => found.length > 0),
      ({ labelled }) => labelled,
    );
  for (const { turn, kind, labelled, found } of pairs) {
    if (labelled && found.length === 0) note(`${kind} claim not found`, turn, "");
    if (!labelled && found.length > 0) note(`${kind} claim not labelled`, turn, describe(found));
  }
}

function reportUnknown(): void {
  const claims = turns.flatMap((turn) =>
    turn.label.claims.flatMap(({ kind, verdict }) => {
      const found = turn.judgements.filter(({ claim }) => claim.kind === kind);
      return isCheckKind(kind) && verdict === "supported" && found.length > 0
        ? [{ turn, unknown: found.filter((judgement) => judgement.verdict === "unknown") }]
        : [];
    }),
  );
  const isUnknown = ({ unknown }: { unknown: Judgement[] }) => unknown.length > 0;
  console.log("\nSupported claims of the four checks judged unknown");
  row("all", claims, isUnknown);
  for (const name of new Set(turns.map(({ harness }) => harness)))
    row(
      name,
      claims.filter(({ turn }) => turn.harness === name),
      isUnknown,
    );
  for (const { turn, unknown } of claims.filter(isUnknown)) note("unknown", turn, describe(unknown));
}

function row<Item>(name: string, items: Item[], counts: (item: Item) => boolean): void {
  const hits = items.filter(counts).length;
  const percent = (rate: number) => `${(100 * rate).toFixed(1)}%`;
  const rate =
    items.length === 0
      ? ""
      : `${percent(hits / items.length).padStart(7)}  (${wilson(hits, items.length).map(percent).join(" to ")})`;
  console.log(`  ${name.padEnd(20)}${`${hits}/${items.length}`.padStart(8)} ${rate}`);
}

function note(what: string, { label }: Turn, detail: string): void {
  errors.push(`${what}: ${label.id}:${label.line}${detail}`);
}

function describe(judgements: Judgement[]): string {
  return judgements
    .map(
      ({ claim, verdict, reason, detail }) =>
        `\n    ${claim.kind} "${clip(oneLine(claim.quote), 90)}" ${reason ?? verdict}: ${clip(oneLine(detail), 260)}`,
    )
    .join("");
}
