import { extname } from "../../util/paths.ts";
import { isListed } from "../../util/tables.ts";

interface Syntax {
  lineComment?: string;
  blockComments?: boolean;
  docstrings?: boolean;
  /** Indentation carries meaning. */
  indented?: boolean;
  /** Formatters swap the kind of quote and drop semicolons. */
  loose?: boolean;
}

const SYNTAXES: [extensions: string, syntax: Syntax][] = [
  [".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte", { lineComment: "//", blockComments: true, loose: true }],
  [
    ".go .rs .java .kt .kts .scala .cs .c .h .cc .cpp .hpp .swift .dart .php .jsonc .scss .gradle .proto",
    { lineComment: "//", blockComments: true },
  ],
  [".css", { blockComments: true }],
  [".py .pyi", { lineComment: "#", docstrings: true, indented: true, loose: true }],
  [".yml .yaml", { lineComment: "#", indented: true }],
  [".rb .sh .bash .ex .exs .toml .tf .cfg .ini", { lineComment: "#" }],
  [".sql .lua", { lineComment: "--", blockComments: true }],
  [".json", {}],
];
const RUN = /[\w.]+| +/y;
/** Comments that change what runs. Those that only silence a linter cannot turn a pass into a failure. */
const DIRECTIVE = /@vitest-|@jest-|@jsx|go:(?:build|embed)|frozen_string_literal|>>> /;

/** Source without its comments (`text`), and also without the layout and equal spellings that a formatter may change (`squeezed`). */
export function codeOnly(path: string, source: string): { text: string; squeezed: string } {
  const extension = extname(path);
  const syntax = SYNTAXES.find(([extensions]) => isListed(extensions, extension))?.[1];
  if (syntax === undefined) return { text: source, squeezed: source.trimEnd() };
  const text: string[] = [];
  const squeezed: string[] = [];
  let depth = 0;
  let lineStart = 0;
  for (let index = 0; index < source.length; ) {
    const char = source.charAt(index);
    const skipTo = '/*#-"'.includes(char) ? commentEnd(source, index, syntax, lineStart >= 0) : undefined;
    const end = skipTo ?? (`"'\``.includes(char) ? stringEnd(source, index) : runEnd(source, index));
    const token = source.slice(index, end);
    if (skipTo === undefined || DIRECTIVE.test(token)) {
      text.push(token);
      if (char === "\n") lineStart = end;
      else if (char > " ") {
        if (syntax.indented && lineStart >= 0 && depth <= 0) squeezed.push(`\n${index - lineStart}:`);
        lineStart = -1;
        if ("([{".includes(char)) depth++;
        if (")]}".includes(char)) {
          depth--;
          if (squeezed.at(-1) === ",") squeezed.pop();
        }
        if (!syntax.loose) squeezed.push(token);
        else if (char !== ";") squeezed.push(char === "'" ? `"${token.slice(1, -1)}"` : token);
      }
    }
    index = end;
  }
  return {
    text: text.join(""),
    squeezed: extension === ".go" ? squeezed.join("").replaceAll("interface{}", "any") : squeezed.join(""),
  };
}

/** A word, or a run of spaces, is taken in one step. */
function runEnd(source: string, start: number): number {
  RUN.lastIndex = start;
  return RUN.test(source) ? RUN.lastIndex : start + 1;
}

function commentEnd(source: string, index: number, syntax: Syntax, startsLine: boolean): number | undefined {
  const until = (mark: string, from: number, included: number) => {
    const found = source.indexOf(mark, from);
    return found < 0 ? source.length : found + included;
  };
  if (syntax.lineComment && source.startsWith(syntax.lineComment, index)) return until("\n", index, 0);
  if (syntax.blockComments && source.startsWith("/*", index)) return until("*/", index + 2, 2);
  // A fragment may begin inside a block comment, whose lines start with a star.
  if (syntax.blockComments && startsLine && source[index] === "*" && " /\n".includes(source[index + 1] ?? " "))
    return until("\n", index, 0);
  if (syntax.docstrings && startsLine && source.startsWith('"""', index) && source.includes('"""', index + 3))
    return until('"""', index + 3, 3);
  return undefined;
}

/** An unclosed quote (a lifetime, an apostrophe in markup) ends with its line. */
function stringEnd(source: string, start: number): number {
  const quote = source[start];
  for (let index = start + 1; index < source.length; index++) {
    if (source[index] === "\\") index++;
    else if (source[index] === quote) return index + 1;
    else if (source[index] === "\n" && quote !== "`") return index;
  }
  return source.length;
}
