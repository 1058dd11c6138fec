import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { fuzzing } from "../../test/support/fuzz.ts";
import { findCodeSpans, scanMarkdown, splitCells } from "./markdown.ts";

const reference = new MarkdownIt();

describe("agreement with markdown-it", () => {
  it("finds the same fences", () => {
    const line = fc.constantFrom("```", "````", "~~~", "```js", "~~~ a b", "``` `x`", "text", "", "# title", "``");
    fc.assert(
      fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
        const text = `${lines.join("\n")}\n`;
        const expected = reference.parse(text, {}).filter((token) => token.type === "fence");
        expect(scanMarkdown(text).fences.map(({ info, body }) => [info, body.trim()])).toEqual(
          expected.map(({ info, content }) => [info.trim(), content.trim()]),
        );
      }),
      fuzzing(100),
    );
  });

  it("finds the same code spans", () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom("`", "``", "a", "b c"), { maxLength: 12 }), (pieces) => {
        const text = `x ${pieces.join(" ")}`;
        const expected = reference.parseInline(text, {})[0]?.children?.filter((token) => token.type === "code_inline");
        const bare = (code: string) => code.replaceAll("`", "").trim();
        expect(findCodeSpans(text).map((span) => bare(text.slice(...span)))).toEqual(
          expected?.map((token) => bare(token.content)),
        );
      }),
      fuzzing(100),
    );
  });

  it.each([
    "# Title\n\ntext\n\n- one\n- two\n\n> quoted\n\n---",
    "a | b\n--|--\n1 | 2\n3 | 4",
    "text\n\n    code\n\n1. item\n\n    more of the item",
  ])("gives the blocks of %j the same roles", (text) => {
    const roles: Record<string, string> = {
      heading_open: "heading",
      list_item_open: "item",
      blockquote_open: "quote",
      hr: "rule",
      code_block: "code",
      tr_open: "row",
    };
    const ours = scanMarkdown(text).lines.map(({ role }) => (role === "header" ? "row" : role));
    expect(ours.filter((role) => role !== "prose")).toEqual(
      reference.parse(text, {}).flatMap((token) => roles[token.type] ?? []),
    );
  });
});

describe("fences", () => {
  it.each([
    ["```stats\nfound: 1\n      ```\nafter", { info: "stats", body: "found: 1", closed: true, span: [0, 27] }],
    ["- ```\n  a\n  ```", { closed: true }],
    ["```\r\na\r\n```\r\n", { body: "a", closed: true }],
    ["> ```\n> a\nafter", { body: "a", closed: false, quoted: true }],
  ])("%j", (text, expected) => expect(scanMarkdown(text).fences).toMatchObject([expected]));
});

it("keeps a bar inside code within its cell", () => {
  const text = "| `a | b` | c |";
  const cells = scanMarkdown(text).lines.flatMap((row) => splitCells(text, row));
  expect(cells.map((span) => text.slice(...span).trim())).toEqual(["`a | b`", "c"]);
});
