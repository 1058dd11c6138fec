export { type Ending, observe } from "./observe.ts";
export { parseShell } from "./parse.ts";
export { parsePatch } from "./patch.ts";
export { quoteWords, splitWords } from "./words.ts";
