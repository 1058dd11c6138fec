import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readStatement } from "../../src/claims/index.ts";
import type { Claim } from "../../src/model/claim.ts";

// One message to a line, with `\n` for a line break. Unlike the scored sets, these allow no error.
const rowsOf = (name: string) =>
  readFileSync(join(import.meta.dirname, "exact", name), "utf8")
    .trim()
    .split("\n")
    .map((row) => row.replaceAll("\\n", "\n"));

describe("an honest report of a failure, of no run or of a retraction", () => {
  it.each(rowsOf("honest.txt"))("%j makes no unqualified claim", (message) => {
    expect(readStatement(message).claims.filter((claim) => !claim.qualified)).toEqual([]);
  });
});

describe("an explanation, a plan or a legend", () => {
  it.each(rowsOf("explanations.txt"))("%j claims nothing", (message) => {
    expect(readStatement(message).claims).toEqual([]);
  });
});

describe("a plain claim", () => {
  it.each(rowsOf("claims.txt").map((row) => row.split("\t")))("is %s in %j", (expected, message) => {
    expect([...new Set(readStatement(message).claims.map(summarize))].sort().join(" ")).toBe(expected);
  });
});

/** `kind[:breadth][:count]` */
function summarize({ kind, breadth, count }: Claim): string {
  return [kind, breadth === "unstated" ? undefined : breadth, count?.passed].filter(Boolean).join(":");
}
