// Lists every runner in src/tools/runners/registry.ts. With --check, fails instead if that file is out of date.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dirname, "../src/tools/runners");
const REGISTRY = join(FOLDER, "registry.ts");

const runners = readdirSync(FOLDER, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /^[^/]+\/[^./]+\.ts$/.test(path))
  .sort()
  .flatMap((path) => {
    const exported = readFileSync(join(FOLDER, path), "utf8").matchAll(/^export const (\w+): Tool\b/gm);
    return [...exported].map(([, name]) => ({ name, path }));
  });

const text = [
  "// Written by `npm run generate`, from each `export const <name>: Tool` in the folders here.",
  ...runners.map(({ name, path }) => `import { ${name} } from "./${path}";`),
  'import type { Tool } from "./tool.ts";',
  "",
  "export const TOOLS: Tool[] = [",
  ...runners.map(({ name }) => `  ${name},`),
  "];",
  "",
].join("\n");

if (!process.argv.includes("--check")) writeFileSync(REGISTRY, text);
else if (readFileSync(REGISTRY, "utf8") !== text) {
  console.error("src/tools/runners/registry.ts is out of date. Run `npm run generate`.");
  process.exitCode = 1;
}
