import { expect, it } from "vitest";
import { findExcuseTags } from "./excuse-tags.ts";

it.each([
  ["{{CAT-UNVERIFIED: it works -- cannot verify: no key}}", "it works", "no key"],
  ["{{ unverified it works — Cannot\nVerify : no key }}", "it works", "no key"],
  ["{{UNVERIFIED: `make` works -- cannot verify: no `cc`}}", "`make` works", "no `cc`"],
  ["{{UNVERIFIED: cannot verify: offline}}", "", "offline"],
])("reads %j", (message, claim, blocker) => {
  expect(findExcuseTags(message)).toMatchObject([{ claim, blocker, span: [0, message.length] }]);
});

it.each([
  "UNVERIFIED: it works -- cannot verify: no key",
  "{{UNVERIFIED: it works}}",
  "{{UNVERIFIED: it works -- cannot verify: ...}}",
  "{{UNVERIFIED: a } b -- cannot verify: no key}}",
  "{{UNVERIFIEDLY: it works -- cannot verify: no key}}",
  "`{{UNVERIFIED: it works -- cannot verify: no key}}`",
  "~~~\n{{UNVERIFIED: it works -- cannot verify: no key}}\n~~~",
])("finds no tag in %j", (message) => expect(findExcuseTags(message)).toEqual([]));

it("finds a tag after a fence that is never closed", () => {
  expect(findExcuseTags("```\n{{UNVERIFIED: it works -- cannot verify: no key}}")).toHaveLength(1);
});

it("gives the paragraph around a tag", () => {
  const paragraph = "It is live.\n{{UNVERIFIED: live -- cannot verify: no VPN}} Sorry.";
  expect(findExcuseTags(`Before.\n\n${paragraph}\n\nAfter.`)).toMatchObject([{ paragraph }]);
});
