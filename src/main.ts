import { join } from "node:path";

const cli: typeof import("./cli/main.ts") = require(join(__dirname, "cli.cjs"));
void cli.main(process.argv.slice(2));
