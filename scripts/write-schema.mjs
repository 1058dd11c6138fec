import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TARGET = "schema/onus.schema.json";

const { outputFiles } = await build({
  absWorkingDir: ROOT,
  entryPoints: ["src/config/json-schema.ts"],
  bundle: true,
  format: "esm",
  write: false,
});
const { settingsJsonSchema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
writeFileSync(`${ROOT}${TARGET}`, JSON.stringify(settingsJsonSchema(), null, 2));
execFileSync("npx", ["--no", "--", "biome", "format", "--write", TARGET], { cwd: ROOT, stdio: "inherit" });
