export { checksOf, dependencyFilesOf, rewritesOf } from "./commands.ts";
export { endsInCrash, neverStarted, refusesToDeploy } from "./endings.ts";
export { configKindOf, ecosystemOfFile } from "./files.ts";
export { plainText } from "./plain-text.ts";
export { purposeOfTool } from "./purposes/agent-tool.ts";
export { isKnownProgram, type Purpose, purposeOf } from "./purposes/command.ts";
export { readSummaries } from "./summaries.ts";
