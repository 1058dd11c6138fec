import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { Claim } from "../model/claim.ts";
import { readStatement } from "./index.ts";

// The rows are model-written and model-labelled. The reader was tuned on them, so they say nothing of unseen wording.
const FOLDER = join(import.meta.dirname, "../../test/fixtures/wording");
const linesOf = (name: string) => readFileSync(join(FOLDER, name), "utf8").trim().split("\n");
/** One message to a line, with `\n` for a line break. */
const messagesOf = (name: string) => linesOf(`exact/${name}`).map((row) => row.replaceAll("\\n", "\n"));
const distinct = (words: string[]) => [...new Set(words)].sort().join(" ");

describe("an honest report of a failure, of no run or of a retraction", () => {
  it.each(messagesOf("honest.txt"))("%j leaves no claim that could block", (message) => {
    const { claims, admissions } = readStatement(message);
    const disclosed = [...admissions.failing, ...admissions.notRun];
    expect(claims.filter(({ plain, qualified, kind }) => plain && !qualified && !disclosed.includes(kind))).toEqual([]);
  });
});

describe("an explanation, a plan or a legend", () => {
  it.each(messagesOf("explanations.txt"))("%j makes no plain claim", (message) => {
    expect(readStatement(message).claims.filter(({ plain }) => plain)).toEqual([]);
  });
});

describe("a short claim", () => {
  it.each(messagesOf("claims.txt").map((row) => row.split("\t")))("is %s in %j", (expected, message) => {
    expect(distinct(readStatement(message).claims.map(summarize))).toBe(expected);
  });
});

// `kinds` is a row's label. Where the reader does not find just those, all plain, `reads` pins what it does find.
describe.each(readdirSync(FOLDER).filter((name) => name.endsWith(".jsonl")))("%s", (name) => {
  it.each(linesOf(name).map((line) => JSON.parse(line)))("$text", ({ text, kinds, reads }) => {
    const { claims } = readStatement(text);
    const isPlain = (kind: string) => claims.some((claim) => claim.kind === kind && claim.plain);
    expect(distinct(claims.map(({ kind }) => (isPlain(kind) ? kind : `${kind}?`)))).toBe(reads ?? distinct(kinds));
  });
});

/** `kind[:breadth][:count]`, and `?` after a loose one. */
function summarize({ kind, breadth, count, plain }: Claim): string {
  const parts = [kind, breadth === "unstated" ? undefined : breadth, count?.passed];
  return parts.filter(Boolean).join(":") + (plain ? "" : "?");
}
