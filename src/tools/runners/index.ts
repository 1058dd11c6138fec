export { checksOf, dependencyFilesOf, rewritesOf } from "./commands.ts";
export { configKindOf, ecosystemOfFile } from "./files.ts";
export { plainText } from "./plain-text.ts";
export { readSummaries } from "./summaries.ts";
