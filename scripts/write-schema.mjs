import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { settingsJsonSchema } from "../src/host/settings/json-schema.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TARGET = "schema/onus.schema.json";

writeFileSync(`${ROOT}${TARGET}`, JSON.stringify(settingsJsonSchema(), null, 2));
execFileSync("npx", ["--no", "--", "biome", "format", "--write", TARGET], { cwd: ROOT, stdio: "inherit" });
