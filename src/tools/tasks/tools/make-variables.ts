import { wordsOf } from "../arguments.ts";

export const UNKNOWN = "${UNKNOWN}";

const MAX_DEPTH = 20;

/** Shared by everything that one makefile expands, as a few variables can multiply without end. */
export interface MakeVariables {
  variables: Map<string, string>;
  /** Characters that may still be read. */
  budget: number;
}

/** Expands `$(NAME)` and a few of make's functions. The rest become `UNKNOWN`. */
export function expand(text: string, scope: MakeVariables, locals = new Map<string, string>(), depth = 0): string {
  if (depth > 0) scope.budget -= text.length + 10;
  if (depth > MAX_DEPTH || (depth > 0 && scope.budget < 0)) return UNKNOWN;
  let result = "";
  let at = 0;
  for (let dollar = text.indexOf("$"); dollar >= 0; dollar = text.indexOf("$", at)) {
    result += text.slice(at, dollar);
    const next = text.charAt(dollar + 1);
    const bracketed = next === "(" || next === "{";
    const end = bracketed ? indexOutside(text, ")}", dollar + 2) : dollar + 1;
    if (end < 0) return result + UNKNOWN;
    result += next === "$" ? "$" : evaluate(bracketed ? text.slice(dollar + 2, end) : next, scope, locals, depth + 1);
    at = end + 1;
  }
  return result + text.slice(at);
}

/** The first of `characters` that is not inside brackets, or -1. */
export function indexOutside(text: string, characters: string, from = 0): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text.charAt(at);
    if (depth === 0 && characters.includes(character)) return at;
    if (character === "(" || character === "{") depth++;
    else if (depth > 0 && (character === ")" || character === "}")) depth--;
  }
  return -1;
}

export function splitOnCommas(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let comma = indexOutside(text, ","); comma >= 0; comma = indexOutside(text, ",", start)) {
    parts.push(text.slice(start, comma));
    start = comma + 1;
  }
  return [...parts, text.slice(start)];
}

function evaluate(reference: string, scope: MakeVariables, locals: Map<string, string>, depth: number): string {
  const inner = (text = "") => expand(text, scope, locals, depth);
  const space = indexOutside(reference, " \t");
  if (space < 0) {
    const name = inner(reference);
    return name.includes(":") ? UNKNOWN : inner(locals.get(name) ?? scope.variables.get(name));
  }
  const operand = reference.slice(space + 1);
  const [first, ...others] = splitOnCommas(operand);
  switch (reference.slice(0, space)) {
    case "shell":
      return `$(${inner(operand)})`;
    case "strip":
      return wordsOf(inner(operand)).join(" ");
    case "if":
      return inner(others[inner(first).trim() === "" ? 1 : 0]);
    case "or":
      return [first, ...others].map((part) => inner(part).trim()).find(Boolean) ?? "";
    case "call": {
      const parameters = others.map((part, at): [string, string] => [`${at + 1}`, inner(part).replaceAll("$", "$$$$")]);
      return expand(scope.variables.get(inner(first).trim()) ?? UNKNOWN, scope, new Map(parameters), depth);
    }
    case "info":
    case "warning":
      return "";
    default:
      return UNKNOWN;
  }
}
