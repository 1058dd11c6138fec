import type { ProjectFiles } from "../../../model/workspace.ts";
import { dirname } from "../../../util/paths.ts";
import { type Found, findIn } from "../lookup.ts";

export interface Justfile {
  recipes: Map<string, Recipe>;
  aliases: Map<string, string>;
  /** Those with a literal value. */
  variables: Map<string, string>;
  first: string | undefined;
  directory: string;
}

export interface Recipe {
  parameters: { name: string; variadic: boolean; usual: string | undefined }[];
  before: string[];
  after: string[];
  lines: string[];
  directory: string;
  /** Runs where `just` was started. */
  staysPut: boolean;
}

export const JUSTFILES = ["justfile", "Justfile", ".justfile", "JUSTFILE"];

const MAX_IMPORTS = 20;
const MAX_HEADER_LENGTH = 500;

export function readJustfile(found: Found, files: ProjectFiles): Justfile {
  const justfile: Justfile = {
    recipes: new Map(),
    aliases: new Map(),
    variables: new Map(),
    first: undefined,
    directory: ".",
  };
  const sources = [found];
  for (const source of sources) {
    for (const path of readSource(source.text, justfile)) {
      const imported = sources.length < MAX_IMPORTS ? findIn(dirname(source.path), [path], files) : undefined;
      if (imported && !sources.some((other) => other.path === imported.path)) sources.push(imported);
    }
  }
  return justfile;
}

/** Returns the paths that it imports. */
function readSource(text: string, justfile: Justfile): string[] {
  const imports: string[] = [];
  let recipe: Recipe | undefined;
  let attributes = "";
  for (const line of text.split(/\r?\n/)) {
    if (line.trim() === "" || line.startsWith("#")) continue;
    if (line.startsWith(" ") || line.startsWith("\t")) {
      recipe?.lines.push(line.trim());
    } else if (line.startsWith("[")) {
      attributes = `${attributes}${line}`.slice(-MAX_HEADER_LENGTH);
    } else {
      const tokens = line.slice(0, MAX_HEADER_LENGTH).match(/"[^"]*"|'[^']*'|`[^`]*`|#.*|:=|&&|[\w-]+|\S/g) ?? [];
      const code = tokens.filter((token) => !token.startsWith("#"));
      recipe = undefined;
      if (code.includes(":=")) assign(code, justfile);
      else if (code.includes(":")) recipe = addRecipe(code, attributes, justfile);
      else if (code[0] === "import") imports.push(literalOf(code.at(-1)) ?? "");
      attributes = "";
    }
  }
  return imports;
}

function assign(tokens: string[], justfile: Justfile): void {
  const at = tokens.indexOf(":=");
  const [name = "", , ...expression] = tokens.slice(at - 1);
  const defaulted = ["env", "env_var_or_default"].includes(expression[0] ?? "") && expression.length === 6;
  const value = literalOf(defaulted ? expression[4] : expression.length === 1 ? expression[0] : undefined);
  if (at > 1 && tokens[0] === "alias") justfile.aliases.set(name, expression[0] ?? "");
  else if (name === "working-directory") justfile.directory = value ?? ".";
  else if (value !== undefined) justfile.variables.set(name, value);
}

function addRecipe(tokens: string[], attributes: string, justfile: Justfile): Recipe | undefined {
  const colon = tokens.indexOf(":");
  const [name, ...head] = tokens.slice(tokens[0] === "@" ? 1 : 0, colon);
  if (name === undefined || attributes.includes("[windows]")) return undefined;
  const parameters = head.flatMap((token, at) => {
    if (!isName(token) || head[at - 1] === "=") return [];
    const variadic = head.slice(Math.max(at - 2, 0), at).some((mark) => mark === "*" || mark === "+");
    return { name: token, variadic, usual: head[at + 1] === "=" ? literalOf(head[at + 2]) : undefined };
  });
  const needs = tokens.slice(colon + 1);
  const split = needs.includes("&&") ? needs.indexOf("&&") : needs.length;
  const recipe: Recipe = {
    parameters,
    before: recipeNames(needs.slice(0, split)),
    after: recipeNames(needs.slice(split)),
    lines: [],
    directory: /working-directory[:(] ?["']([^"']*)/.exec(attributes)?.[1] ?? ".",
    staysPut: attributes.includes("no-cd"),
  };
  justfile.first ??= name;
  justfile.recipes.set(name, recipe);
  return recipe;
}

/** In `(name argument)`, only the first word is a recipe. */
function recipeNames(tokens: string[]): string[] {
  let depth = 0;
  return tokens.filter((token, at) => {
    depth += Number(token === "(") - Number(token === ")");
    return isName(token) && (depth === 0 || (depth === 1 && tokens[at - 1] === "("));
  });
}

function isName(token: string): boolean {
  return /^\w/.test(token);
}

function literalOf(token: string | undefined): string | undefined {
  if (token?.startsWith("`")) return `$(${token.slice(1, -1)})`;
  return token?.startsWith('"') || token?.startsWith("'") ? token.slice(1, -1) : undefined;
}
