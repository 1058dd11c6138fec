import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing } from "../../../../test/support/fuzz.ts";
import { installer as claudeCode } from "../../../harnesses/claude-code/install.ts";
import { hookCommands } from "../../../harnesses/hook-command.ts";
import type { Installer } from "../../../harnesses/installer.ts";
import { asArray, asObject } from "../../../util/json.ts";
import { ourEntries, withOurEntries, withoutOurEntries } from "./entries.ts";
import { parseHookFile } from "./hook-file.ts";

const commandsFor = (home: string) => hookCommands("user", { HOME: home }, { node: "", script: "", platform: "linux" });
const COMMANDS = commandsFor("/home/dev");
const COMMAND = COMMANDS.single();
const OURS = JSON.stringify({ command: COMMAND });
const OLD = JSON.stringify({ command: commandsFor("/home/old").single() });

const FLAT: Installer = {
  ...claudeCode,
  requiredKeys: { version: 1 },
  entries: ({ single }) => ({ stop: { command: single() } }),
};

const read = (text: string) => parseHookFile("settings.json", text, true);
const expand = (text: string) =>
  text
    .replaceAll("OURS", () => OURS)
    .replaceAll("OLD", () => OLD)
    .replaceAll("COMMAND", () => JSON.stringify(COMMAND));

test.each([
  ["one line stays one line", '{"a":1}', '{"a":1,"version":1,"hooks":{"stop":[OURS]}}'],
  [
    "ours goes last",
    '{"version":2,"hooks":{"stop":[{"command":"x"}]}}',
    '{"version":2,"hooks":{"stop":[{"command":"x"},OURS]}}',
  ],
  ["ours keeps its place", '{"version":1,"hooks":{"stop":[1,OLD,2]}}', '{"version":1,"hooks":{"stop":[1,OURS,2]}}'],
  ["a second copy goes", '{"version":1,"hooks":{"stop":[OURS,1,OLD]}}', '{"version":1,"hooks":{"stop":[OURS,1]}}'],
  [
    "an event we no longer need goes",
    '{"version":1,"hooks":{"stop":[OURS],"x":[1,OLD]}}',
    '{"version":1,"hooks":{"stop":[OURS],"x":[1]}}',
  ],
  [
    "a shared group keeps the other handler",
    '{"version":1,"hooks":{"stop":[{"hooks":[1,OLD]}]}}',
    '{"version":1,"hooks":{"stop":[{"hooks":[1,OURS]}]}}',
  ],
  [
    "the last of two keys is edited",
    '{"version":1,"hooks":{},"hooks":{}}',
    '{"version":1,"hooks":{},"hooks":{"stop":[OURS]}}',
  ],
  [
    "tabs, CRLF, a BOM and a comment are kept",
    '\uFEFF{\r\n\t"version": 1 // why\r\n}',
    '\uFEFF{\r\n\t"version": 1, // why\r\n\t"hooks": {\r\n\t\t"stop": [\r\n\t\t\t{\r\n\t\t\t\t"command": COMMAND\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}',
  ],
])("install: %s", (_name, before, after) => {
  expect(withOurEntries(read(expand(before)), FLAT, COMMANDS).text).toBe(expand(after));
});

test.each([
  ["the last of a one-line list", '{"hooks":{"stop":[1,OURS]}}', '{"hooks":{"stop":[1]}}'],
  ["the first of a list", '{"hooks":{"stop":[OURS,1]}}', '{"hooks":{"stop":[1]}}'],
  ["from a shared group", '{"hooks":{"stop":[{"hooks":[OURS,1]}]}}', '{"hooks":{"stop":[{"hooks":[1]}]}}'],
  ["after a line comment", '{"hooks":{"stop":[1, // one\nOURS]}}', '{"hooks":{"stop":[1 // one\n]}}'],
  ["with what held only ours", '{"a":1,"hooks":{"stop":[OURS]}}', '{"a":1}'],
  [
    "but not a person's own wrapper",
    '{"hooks":{"stop":[{"command":"log onus hook"}]}}',
    '{"hooks":{"stop":[{"command":"log onus hook"}]}}',
  ],
])("uninstall removes ours: %s", (_name, before, after) => {
  expect(withoutOurEntries(read(expand(before)), FLAT).text).toBe(expand(after));
});

const gap = fc.constantFrom("", "", " ", "\n", "\r\n  ", "\n\t", " // a, ] }\n", "/* , */");
const padded = (text: fc.Arbitrary<string>) => fc.tuple(gap, text, gap).map((parts) => parts.join(""));
const listOf = (item: fc.Arbitrary<string>) =>
  fc.tuple(fc.array(padded(item), { maxLength: 3 }), gap).map(([items, end]) => `[${items.join(",")}${end}]`);
const objectOf = (members: Record<string, fc.Arbitrary<string>>) =>
  fc
    .shuffledSubarray(Object.entries(members))
    .chain((chosen) =>
      fc.tuple(gap, ...chosen.map(([key, value]) => padded(padded(value).map((text) => `"${key}":${text}`)))),
    )
    .map(([end, ...items]) => `{${items.join(",")}${end}}`);

const anyValue = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.stringify(value));
const entries = listOf(
  fc.oneof(anyValue, objectOf({ matcher: anyValue, hooks: listOf(objectOf({ command: anyValue })) })),
);
const hooks = objectOf({ Stop: entries, stop: entries, PreToolUse: entries, Other: anyValue });
const settingsText = fc
  .tuple(fc.constantFrom("", "\uFEFF"), padded(objectOf({ hooks, version: anyValue, env: anyValue })))
  .map((parts) => parts.join(""));

test("splicing alone undoes an install, keeping every value and comment", () => {
  const comments = (text: string) => text.match(/\/\/ a, \] \}|\/\* , \*\//g);
  const property = fc.property(settingsText, fc.constantFrom(claudeCode, FLAT), (text, installer) => {
    const original = read(text);
    const installed = withOurEntries(original, installer, COMMANDS);
    expect(ourEntries(installed.settings)).toHaveLength(Object.keys(installer.entries(COMMANDS)).length);
    for (const { event, path } of ourEntries(installed.settings)) {
      expect(path[2]).toBe(asArray(asObject(original.settings.hooks)[event]).length);
    }
    expect(withOurEntries(installed, installer, COMMANDS).text).toBe(installed.text);
    const removed = withoutOurEntries(installed, installer, original.settings);
    expect(read(removed.text).settings).toEqual(original.settings);
    expect(comments(removed.text)).toEqual(comments(text));
  });
  fc.assert(property, fuzzing(200));
});
