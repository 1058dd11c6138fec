import type * as Js from "acorn";
import { isMarked } from "./holes.ts";
import { CHANGES_ARRAY, callMethod, invoke, memberOf } from "./members.ts";
import { binary, shortCircuits, unary } from "./operators.ts";
import { Halt } from "./run.ts";
import type { Scope } from "./scope.ts";
import { callTool } from "./tool-answers.ts";
import { awaited, type Callable, Dict, Thrown, UNKNOWN, type Value } from "./values.ts";

type Operand = Js.Expression | Js.Super | Js.PrivateIdentifier;
type Store = (name: string, value: Value) => void;

/** Through these a script could reach its tools unseen. */
const ESCAPES = ["tools", "globalThis", "eval", "Function", "Reflect"];

export function evaluate(node: Operand, scope: Scope): Value {
  const { run } = scope;
  run.spend();
  switch (node.type) {
    case "Literal":
      return typeof node.value === "bigint" ? UNKNOWN : node.value;
    case "Identifier":
      return variable(node.name, scope);
    case "TemplateLiteral":
      return template(node, scope, "cooked");
    case "TaggedTemplateExpression":
      if (globalName(node.tag, scope) !== "String.raw") throw new Halt("unreadable");
      return template(node.quasi, scope, "raw");
    case "ArrayExpression":
      return listOf(node.elements, scope) ?? UNKNOWN;
    case "ObjectExpression":
      return objectOf(node, scope);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return functionOf(node, scope);
    case "AwaitExpression":
      return awaited(evaluate(node.argument, scope));
    case "ChainExpression":
      return evaluate(node.expression, scope);
    case "SequenceExpression":
      return node.expressions.map((part) => evaluate(part, scope)).at(-1);
    case "MemberExpression":
      return member(node, scope);
    case "CallExpression":
    case "NewExpression":
      return call(node, scope);
    case "UnaryExpression":
      if (node.operator === "delete") return assign(node.argument as Js.Pattern, undefined, scope);
      return unary(run, node.operator, evaluate(node.argument, scope));
    case "BinaryExpression":
      return binary(run, node.operator, evaluate(node.left, scope), evaluate(node.right, scope));
    case "LogicalExpression":
      return logical(node.operator, evaluate(node.left, scope), node.right, scope);
    case "ConditionalExpression": {
      const truth = decide(node.test, scope);
      if (truth !== undefined) return evaluate(truth ? node.consequent : node.alternate, scope);
      return run.doubtfully(() => [evaluate(node.consequent, scope), evaluate(node.alternate, scope)]);
    }
    case "AssignmentExpression":
      return assign(node.left, assigned(node, scope), scope);
    case "UpdateExpression": {
      const before = evaluate(node.argument, scope);
      const after = assign(node.argument as Js.Pattern, binary(run, node.operator.slice(1), before, 1), scope);
      return node.prefix ? after : before;
    }
    default:
      throw new Halt("unreadable");
  }
}

/** Which way a test goes in this run. `undefined` in doubtful code, where both ways are followed. */
export function decide(test: Js.Expression, scope: Scope): boolean | undefined {
  const { run } = scope;
  return run.truth(evaluate(test, scope)) ?? (run.isDoubtful ? undefined : run.choose());
}

export function functionOf(node: Js.Function, outer: Scope): Callable {
  if (node.generator) throw new Halt("unreadable");
  const follow = (args: Value[]): Value => {
    const scope = outer.inner(node.async ? "task" : "function");
    bindList(node.params, args, scope, (name, value) => scope.declare(name, value));
    if (node.body.type !== "BlockStatement") return evaluate(node.body, scope);
    const jump = scope.execute(node.body, scope);
    return jump?.to === "return" ? jump.value : undefined;
  };
  return node.async ? (args) => outer.run.task(() => follow(args)) : follow;
}

export function bind(pattern: Js.Pattern, value: Value, scope: Scope, store: Store): void {
  const { run } = scope;
  switch (pattern.type) {
    case "Identifier":
      store(pattern.name, value);
      return;
    case "AssignmentPattern":
      bind(pattern.left, value === undefined ? evaluate(pattern.right, scope) : value, scope, store);
      return;
    case "ArrayPattern":
      bindList(pattern.elements, value, scope, store);
      return;
    case "ObjectPattern": {
      const rest = value instanceof Dict ? new Dict(value.fields) : UNKNOWN;
      for (const property of pattern.properties) {
        const key = property.type === "Property" ? keyOf(property.key, property.computed, scope) : undefined;
        if (rest !== UNKNOWN && typeof key === "string") delete rest.fields[key];
        if (property.type === "Property") bind(property.value, memberOf(run, value, key), scope, store);
        else bind(property.argument, rest, scope, store);
      }
      return;
    }
    case "MemberExpression":
      setMember(pattern, value, scope);
      return;
    default:
      throw new Halt("unreadable");
  }
}

export function assign(target: Js.Pattern, value: Value, scope: Scope): Value {
  bind(target, value, scope, (name, part) => scope.assign(name, part));
  return value;
}

function bindList(patterns: (Js.Pattern | null)[], list: Value, scope: Scope, store: Store): void {
  for (const [index, pattern] of patterns.entries()) {
    if (pattern?.type === "RestElement")
      bind(pattern.argument, Array.isArray(list) ? list.slice(index) : UNKNOWN, scope, store);
    else if (pattern) bind(pattern, memberOf(scope.run, list, index), scope, store);
  }
}

function setMember(node: Js.MemberExpression, value: Value, scope: Scope): void {
  const target = evaluate(node.object, scope);
  const key = keyOf(node.property, node.computed, scope);
  const isSure = !scope.run.isDoubtful && (typeof key === "number" || (typeof key === "string" && !isMarked(key)));
  if (isSure && target instanceof Dict) target.fields[key] = value;
  else if (isSure && Array.isArray(target) && typeof key === "number" && key <= target.length + 100)
    target[key] = value;
  else invoke(scope.run, UNKNOWN, [target, value]);
}

function assigned({ operator, left, right }: Js.AssignmentExpression, scope: Scope): Value {
  if (operator === "=") return evaluate(right, scope);
  const [plain, before] = [operator.slice(0, -1), evaluate(left as Js.Expression, scope)];
  if (["&&", "||", "??"].includes(plain)) return logical(plain, before, right, scope);
  return binary(scope.run, plain, before, evaluate(right, scope));
}

function logical(operator: string, left: Value, right: Js.Expression, scope: Scope): Value {
  // `output || ""` is the output either way, and need not double the number of runs.
  if (operator === "||" && typeof left === "string" && right.type === "Literal" && right.value === "") return left;
  const isLeft = shortCircuits(scope.run, operator, left);
  if (isLeft === undefined) return scope.run.doubtfully(() => evaluate(right, scope));
  return isLeft ? left : evaluate(right, scope);
}

function variable(name: string, scope: Scope): Value {
  if (scope.has(name)) return scope.get(name);
  if (ESCAPES.includes(name)) throw new Halt("unreadable");
  const error = `ReferenceError: ${name} is not defined`;
  if (scope.run.known.error?.startsWith(error)) throw new Thrown(error + scope.run.holes.mark());
  return UNKNOWN;
}

function template({ quasis, expressions }: Js.TemplateLiteral, scope: Scope, form: "raw" | "cooked"): string {
  const texts = expressions.map((part) => scope.run.holes.text(evaluate(part, scope)));
  return scope.run.bounded(quasis.map(({ value }, index) => (value[form] ?? "") + (texts[index] ?? "")).join(""));
}

/** `undefined` when something of unknown length is spread into it. */
function listOf(nodes: (Js.Expression | Js.SpreadElement | null)[], scope: Scope): Value[] | undefined {
  const parts = nodes.map((node) =>
    node?.type === "SpreadElement" ? evaluate(node.argument, scope) : [node ? evaluate(node, scope) : undefined],
  );
  if (!parts.every(Array.isArray)) return void invoke(scope.run, UNKNOWN, parts.flat());
  const list: Value[] = parts.flat();
  scope.run.spend(list.length);
  return list;
}

function objectOf({ properties }: Js.ObjectExpression, scope: Scope): Value {
  const object = new Dict();
  let isKnown = true;
  for (const property of properties) {
    if (property.type === "SpreadElement") {
      const spread = evaluate(property.argument, scope);
      if (spread instanceof Dict) Object.assign(object.fields, spread.fields);
      else isKnown &&= !spread;
      continue;
    }
    const key = scope.run.holes.text(keyOf(property.key, property.computed, scope));
    object.fields[key] = evaluate(property.value, scope);
    isKnown &&= !isMarked(key) && property.kind === "init";
  }
  return isKnown ? object : invoke(scope.run, UNKNOWN, Object.values(object.fields));
}

function keyOf(key: Operand, isComputed: boolean, scope: Scope): Value {
  return !isComputed && key.type === "Identifier" ? key.name : evaluate(key, scope);
}

/** `JSON.stringify` for that expression, unless the script has a `JSON` of its own. */
function globalName(node: Operand, scope: Scope): string | undefined {
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return undefined;
  const { name } = node.object;
  if (scope.has(name) && name !== "String") return undefined;
  return `${name}.${scope.run.holes.text(keyOf(node.property, node.computed, scope))}`;
}

export function toolNamed(name: string, scope: Scope): Callable {
  if (isMarked(name)) throw new Halt("unreadable");
  return ([input]) => callTool(scope.run, name, input);
}

function member(node: Js.MemberExpression, scope: Scope): Value {
  const name = globalName(node, scope);
  if (name?.startsWith("tools.")) return toolNamed(name.slice("tools.".length), scope);
  if (name !== undefined && scope.has(name)) return scope.get(name);
  const target = evaluate(node.object, scope);
  if (node.optional && (target === undefined || target === null)) return undefined;
  return memberOf(scope.run, target, keyOf(node.property, node.computed, scope));
}

function call(node: Js.CallExpression | Js.NewExpression, scope: Scope): Value {
  const { run } = scope;
  const { callee } = node;
  const argumentsOf = () => listOf(node.arguments, scope) ?? [UNKNOWN, UNKNOWN, UNKNOWN];
  if (callee.type !== "MemberExpression" || globalName(callee, scope) !== undefined)
    return invoke(run, evaluate(callee, scope), argumentsOf());
  const target = evaluate(callee.object, scope);
  if (callee.optional && (target === undefined || target === null)) return undefined;
  const name = run.holes.text(keyOf(callee.property, callee.computed, scope));
  const args = argumentsOf();
  const isLocal = callee.object.type === "Identifier" && !scope.isShared(callee.object.name);
  if (CHANGES_ARRAY.includes(name) && !isLocal) run.noteSharedWrite();
  return callMethod(run, target, name, args);
}
