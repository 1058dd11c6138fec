import type { ProjectFiles } from "../../../model/workspace.ts";
import { wordsOf } from "../arguments.ts";
import { findIn } from "../lookup.ts";
import { expand, indexOutside, type MakeVariables, splitOnCommas, UNKNOWN } from "./make-variables.ts";

export interface Makefile extends MakeVariables {
  rules: Map<string, MakeRule>;
  first: string | undefined;
  /** False when an included file could not be read. */
  complete: boolean;
}

export interface MakeRule {
  prerequisites: string[];
  recipe: string[];
}

export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"];

const BUILT_IN = { MAKE: "make", CC: "cc", CXX: "c++", AR: "ar", RM: "rm -f" };
const MAX_INCLUDES = 20;
const MAX_WORDS = 200;

/** `overrides` are the command line's variables, which no assignment in the file changes. */
export function readMakefile(text: string, cwd: string, overrides: Map<string, string>, files: ProjectFiles): Makefile {
  const variables = new Map([...Object.entries(BUILT_IN), ["CURDIR", cwd], ["PWD", cwd], ...overrides]);
  const makefile: Makefile = { variables, budget: 1_000_000, rules: new Map(), first: undefined, complete: true };
  const pending = linesOf(text);
  const branches: Branch[] = [];
  let includes = 0;
  let recipe: string[] | undefined;
  let open: MakeRule[] = [];
  for (let line = pending.pop(); line !== undefined; line = pending.pop()) {
    const inRecipe = line.startsWith("\t") && recipe !== undefined;
    const code = line.split("#", 1)[0]?.trim() ?? "";
    const [word = ""] = code.split(/[\s(]/, 1);
    const operand = code.slice(word.length).trim();
    if (code === "" || (!inRecipe && followCondition(word, operand, branches, makefile))) continue;
    if (branches.at(-1)?.active === false) continue;
    if (inRecipe) {
      recipe?.push(line.trim());
      for (const rule of open.splice(0)) rule.recipe = recipe ?? [];
    } else if (word === "define") {
      variables.set(wordsOf(operand)[0] ?? "", takeDefinition(pending));
    } else if (word === "include" || word === "-include" || word === "sinclude") {
      for (const path of wordsOf(expand(operand, makefile)).reverse()) {
        const included = includes++ < MAX_INCLUDES ? findIn(cwd, [path], files) : undefined;
        for (const includedLine of linesOf(included?.text ?? "")) pending.push(includedLine);
        if (!included && word === "include") makefile.complete = false;
      }
    } else {
      open = readStatement(code, overrides, makefile);
      recipe = open.length > 0 ? [] : undefined;
    }
  }
  return makefile;
}

/** Last first, so that an include can be pushed on top. */
function linesOf(text: string): string[] {
  return text
    .replace(/\\\r?\n[ \t]*/g, " ")
    .split(/\r?\n/)
    .reverse();
}

function takeDefinition(pending: string[]): string {
  const lines: string[] = [];
  for (let line = pending.pop(); line !== undefined && line.trim() !== "endef"; line = pending.pop()) lines.push(line);
  return lines.join("\n");
}

interface Branch {
  active: boolean;
  /** An earlier branch was taken, or the whole conditional lies in one that was not. */
  settled: boolean;
}

/** Returns false for a line that is no conditional. */
function followCondition(word: string, operand: string, branches: Branch[], scope: MakeVariables): boolean {
  const branch = branches.at(-1);
  if (["ifeq", "ifneq", "ifdef", "ifndef"].includes(word)) {
    const active = branch?.active !== false && holds(word, operand, scope);
    branches.push({ active, settled: active || branch?.active === false });
  } else if (word === "else" && branch) {
    const [test = ""] = operand.split(/[\s(]/, 1);
    branch.active = !branch.settled && (test === "" || holds(test, operand.slice(test.length).trim(), scope));
    branch.settled ||= branch.active;
  } else if (word === "endif") branches.pop();
  else return false;
  return true;
}

/** What we cannot evaluate counts as set and as equal to nothing, which takes the usual "tool was found" branch. */
function holds(test: string, operand: string, scope: MakeVariables): boolean {
  if (test.endsWith("def")) return Boolean(scope.variables.get(expand(operand, scope))) === (test === "ifdef");
  const sides = operand.startsWith("(")
    ? splitOnCommas(operand.slice(1, -1))
    : wordsOf(operand).map((side) => side.slice(1, -1));
  const [left, right] = sides.map((side) => expand(side, scope).trim());
  return (left === right && left !== UNKNOWN) === (test === "ifeq");
}

/** An assignment or a rule. Returns the rules that a recipe on the next lines belongs to. */
function readStatement(code: string, overrides: Map<string, string>, makefile: Makefile): MakeRule[] {
  const at = indexOutside(code, ":=");
  if (at < 0) return [];
  const operator = /^:{0,3}=/.exec(code.slice(at, at + 4))?.[0];
  if (operator) {
    assign(code.slice(0, at), operator, code.slice(at + operator.length).trim(), overrides, makefile);
    return [];
  }
  const tail = code.slice(code[at + 1] === ":" ? at + 2 : at + 1);
  const semicolon = indexOutside(tail, ";");
  const needs = semicolon < 0 ? tail : tail.slice(0, semicolon);
  if (indexOutside(needs, "=") >= 0) return [];
  const prerequisites = wordsOf(expand(needs, makefile)).filter((name) => name !== "|");
  return wordsOf(expand(code.slice(0, at), makefile))
    .slice(0, MAX_WORDS)
    .map((target) => {
      const rule = makefile.rules.get(target) ?? { prerequisites: [], recipe: [] };
      rule.prerequisites.push(...prerequisites.slice(0, MAX_WORDS));
      if (semicolon >= 0) rule.recipe = [tail.slice(semicolon + 1).trim()];
      // Every rule of a `::` target runs, and we keep only the last.
      if (code[at + 1] === ":" && makefile.rules.has(target)) rule.prerequisites.push(UNKNOWN);
      if (!target.startsWith(".") && !target.includes("%")) makefile.first ??= target;
      makefile.rules.set(target, rule);
      return rule;
    });
}

function assign(
  left: string,
  operator: string,
  value: string,
  overrides: Map<string, string>,
  scope: MakeVariables,
): void {
  const mark = /[?+!]$/.exec(left)?.[0] ?? "";
  const name = wordsOf(left.slice(0, left.length - mark.length)).at(-1) ?? "";
  const { variables } = scope;
  if (overrides.has(name) || (mark === "?" && variables.has(name))) return;
  if (mark === "+") variables.set(name, `${variables.get(name) ?? ""} ${value}`);
  else if (mark === "!") variables.set(name, `$(shell ${value})`);
  else variables.set(name, operator === "=" ? value : expand(value, scope).replaceAll("$", "$$$$"));
}
