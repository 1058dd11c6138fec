import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runTypeScript } from "./run-typescript.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TARGET = "schema/onus.schema.json";

const { settingsJsonSchema } = await runTypeScript(new URL("../src/host/settings/json-schema.ts", import.meta.url));
writeFileSync(`${ROOT}${TARGET}`, JSON.stringify(settingsJsonSchema(), null, 2));
execFileSync("npx", ["--no", "--", "biome", "format", "--write", TARGET], { cwd: ROOT, stdio: "inherit" });
