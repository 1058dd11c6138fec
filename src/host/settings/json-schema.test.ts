import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { settingsJsonSchema } from "./json-schema.ts";

test("the shipped JSON Schema is current (npm run generate rewrites it)", () => {
  const shipped = readFileSync(new URL("../../../schema/onus.schema.json", import.meta.url), "utf8");
  expect(JSON.parse(shipped)).toEqual(settingsJsonSchema());
});
