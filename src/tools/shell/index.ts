export { quoteWords, splitWords } from "../../util/words.ts";
export { gitCommand, gitTraits } from "./git.ts";
export { type Ending, observe } from "./observe.ts";
export { parseShell } from "./parse.ts";
export { parsePatch } from "./patch.ts";
