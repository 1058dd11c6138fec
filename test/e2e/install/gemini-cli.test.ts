import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onus } from "../../support/onus.ts";
import { sandbox, writeFiles } from "../../support/sandbox.ts";

test("install keeps comments and gives timeouts in milliseconds, and uninstall restores the file", async () => {
  const box = sandbox();
  const original = '{\n  // Mine.\n  "ui": { "theme": "Dracula" }\n}\n';
  const settings = () => readFileSync(join(box.home, ".gemini/settings.json"), "utf8");
  writeFiles(box.home, { ".gemini/settings.json": original });
  await onus(box, ["install", "--agent", "gemini-cli"]);
  expect(settings()).toMatch(/\/\/ Mine\.[\s\S]*"timeout": 30000[\s\S]*"timeout": 1800000/);
  await onus(box, ["uninstall", "--agent", "gemini-cli"]);
  expect(settings()).toBe(original);
});
