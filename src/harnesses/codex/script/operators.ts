import { isMarked } from "./holes.ts";
import type { Run } from "./run.ts";
import { Figure, UNKNOWN, type Value } from "./values.ts";

const ARITHMETIC: Record<string, (left: number, right: number) => Value> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "%": (left, right) => left % right,
  "<": (left, right) => left < right,
  "<=": (left, right) => left <= right,
  ">": (left, right) => left > right,
  ">=": (left, right) => left >= right,
};

export function binary(run: Run, operator: string, left: Value, right: Value): Value {
  if (/^[=!]==?$/.test(operator)) {
    const isEqual = equals(run, left, right, operator.length === 2);
    return isEqual === undefined ? UNKNOWN : isEqual === operator.startsWith("=");
  }
  if (typeof left === "number" && typeof right === "number") return ARITHMETIC[operator]?.(left, right) ?? UNKNOWN;
  if (operator === "+" && (typeof left === "string" || typeof right === "string"))
    return run.bounded(run.holes.text(left) + run.holes.text(right));
  return UNKNOWN;
}

export function unary(run: Run, operator: string, value: Value): Value {
  switch (operator) {
    case "!": {
      const truth = run.truth(value);
      return truth === undefined ? UNKNOWN : !truth;
    }
    case "typeof":
      if (value instanceof Figure && !isOpen(run, value)) return run.isAbsent(value) ? "undefined" : "number";
      return value === UNKNOWN || value instanceof Figure ? UNKNOWN : typeof value;
    case "-":
      return typeof value === "number" ? -value : UNKNOWN;
    default:
      return operator === "void" ? undefined : UNKNOWN;
  }
}

/** Whether the left side of `&&`, `||` or `??` is the result. */
export function shortCircuits(run: Run, operator: string, left: Value): boolean | undefined {
  if (operator === "??") {
    const isNullish = equals(run, left, null, true);
    return isNullish === undefined ? undefined : !isNullish;
  }
  const truth = run.truth(left);
  return truth === undefined ? undefined : truth === (operator === "||");
}

function equals(run: Run, left: Value, right: Value, isLoose: boolean): boolean | undefined {
  if (left === UNKNOWN || right === UNKNOWN) return undefined;
  if (left instanceof Figure) return figureEquals(run, left, right, isLoose);
  if (right instanceof Figure) return figureEquals(run, right, left, isLoose);
  if (isLoose && (left ?? right ?? null) === null) return true;
  if (typeof left !== typeof right)
    return isLoose && (left ?? null) !== null && (right ?? null) !== null ? undefined : false;
  return [left, right].some((side) => typeof side === "string" && isMarked(side)) ? undefined : left === right;
}

function figureEquals(run: Run, figure: Figure, other: Value, isLoose: boolean): boolean | undefined {
  if (isOpen(run, figure)) return undefined;
  if (other === null && !isLoose) return false;
  if (other === undefined || other === null) return run.isAbsent(figure);
  if (other !== 0 || figure.field !== "exit_code") return undefined;
  return !run.isAbsent(figure) && run.suppose(figure.answer, "isZero");
}

function isOpen(run: Run, { field }: Figure): boolean {
  return field === "other" || run.isDoubtful;
}
