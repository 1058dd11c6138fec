import type * as Js from "acorn";
import { assign, bind, decide, evaluate, functionOf, toolNamed } from "./expressions.ts";
import { globalsOf } from "./globals.ts";
import { Halt, type Run } from "./run.ts";
import { type Jump, Scope } from "./scope.ts";
import { attempt, awaited, Dict, Thrown, UNKNOWN, unwrapped, type Value } from "./values.ts";

/** Follows a script's text with holes in place of its tools' answers. Nothing of it is executed. */
export function follow(program: Js.Program, run: Run): void {
  const globals = new Scope(run, execute);
  for (const [name, value] of Object.entries(globalsOf(run))) globals.declare(name, value);
  block(program.body as Js.Statement[], globals.inner("function"));
}

function execute(node: Js.Statement, scope: Scope): Jump | undefined {
  scope.run.spend();
  switch (node.type) {
    case "ExpressionStatement":
      return void evaluate(node.expression, scope);
    case "VariableDeclaration":
      for (const { id, init } of node.declarations) declare(node, id, initial(id, init, scope), scope);
      return undefined;
    case "BlockStatement":
      return block(node.body, scope.inner());
    case "IfStatement":
      return branch(node, scope);
    case "ForOfStatement":
    case "ForInStatement":
      return forEach(node, scope);
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      return repeat(node, scope.inner());
    case "TryStatement":
      return guarded(node, scope);
    case "ReturnStatement":
      return { to: "return", value: node.argument ? evaluate(node.argument, scope) : undefined };
    case "BreakStatement":
    case "ContinueStatement":
      return { to: node.type === "BreakStatement" ? "break" : "continue" };
    case "ThrowStatement":
      throw new Thrown(evaluate(node.argument, scope));
    case "FunctionDeclaration":
    case "EmptyStatement":
      return undefined;
    default:
      throw new Halt("unreadable");
  }
}

function block(statements: Js.Statement[], scope: Scope): Jump | undefined {
  for (const node of statements) {
    if (node.type === "FunctionDeclaration") scope.declare(node.id.name, functionOf(node, scope));
  }
  for (const node of statements) {
    const jump = execute(node, scope);
    if (jump) return jump;
  }
  return undefined;
}

/** Knows `const { exec_command } = tools`. */
function initial(id: Js.Pattern, init: Js.Expression | null | undefined, scope: Scope): Value {
  if (id.type !== "ObjectPattern" || init?.type !== "Identifier" || init.name !== "tools" || scope.has("tools"))
    return init ? evaluate(init, scope) : undefined;
  const named = id.properties.map((property) => {
    if (property.type !== "Property" || property.computed || property.key.type !== "Identifier")
      throw new Halt("unreadable");
    return [property.key.name, toolNamed(property.key.name, scope)];
  });
  return new Dict(Object.fromEntries(named));
}

function declare({ kind }: Js.VariableDeclaration, pattern: Js.Pattern, value: Value, scope: Scope): void {
  bind(pattern, value, scope, (name, part) => {
    if (kind === "var") scope.ofFunction.declare(name, scope.run.isDoubtful ? UNKNOWN : part);
    else scope.declare(name, part);
  });
}

function branch({ test, consequent, alternate }: Js.IfStatement, scope: Scope): Jump | undefined {
  const truth = decide(test, scope);
  const taken = truth ? consequent : alternate;
  if (truth !== undefined) return taken ? execute(taken, scope) : undefined;
  for (const way of [consequent, alternate]) if (way) scope.run.doubtfully(() => execute(way, scope));
  return undefined;
}

function forEach(node: Js.ForOfStatement | Js.ForInStatement, outer: Scope): Jump | undefined {
  const { left, right, body } = node;
  const turn = (item: Value) => {
    const scope = outer.inner();
    if (left.type !== "VariableDeclaration") assign(left, item, scope);
    else for (const { id } of left.declarations) declare(left, id, item, scope);
    return execute(body, scope);
  };
  const source = evaluate(right, outer);
  const items = node.type === "ForOfStatement" ? source : source instanceof Dict && Object.keys(source.fields);
  if (!Array.isArray(items)) return someTimes(outer.run, () => turn(UNKNOWN));
  for (const item of items) {
    const jump = turn(node.type === "ForOfStatement" && node.await ? awaited(item) : item);
    if (jump && jump.to !== "continue") return jump.to === "break" ? undefined : jump;
  }
  return undefined;
}

function repeat(node: Js.ForStatement | Js.WhileStatement | Js.DoWhileStatement, scope: Scope): Jump | undefined {
  const { run } = scope;
  const { init, update } = node.type === "ForStatement" ? node : { init: undefined, update: undefined };
  if (init?.type === "VariableDeclaration") execute(init, scope);
  else if (init) evaluate(init, scope);
  const turn = () => {
    const jump = execute(node.body, scope);
    if (update && (jump === undefined || jump.to === "continue")) evaluate(update, scope);
    return jump;
  };
  for (let isTested = node.type !== "DoWhileStatement"; ; isTested = true) {
    const goesOn = isTested && node.test ? run.truth(evaluate(node.test, scope)) : true;
    if (goesOn === false) return undefined;
    if (goesOn === undefined || run.isDoubtful) return someTimes(run, turn);
    const jump = turn();
    if (jump && jump.to !== "continue") return jump.to === "break" ? undefined : jump;
  }
}

/** Twice, so that the second turn sees as unknown whatever the first changed. */
function someTimes(run: Run, turn: () => unknown): undefined {
  run.doubtfully(turn);
  run.doubtfully(turn);
}

function guarded({ block: body, handler, finalizer }: Js.TryStatement, outer: Scope): Jump | undefined {
  const handle = (error: Value) => {
    const scope = outer.inner();
    if (handler?.param) bind(handler.param, error, scope, (name, part) => scope.declare(name, part));
    return handler ? execute(handler.body, scope) : undefined;
  };
  const first = attempt(() => execute(body, outer));
  if (outer.run.isDoubtful) outer.run.doubtfully(() => handle(UNKNOWN));
  const outcome = first instanceof Thrown && handler ? attempt(() => handle(first.value)) : first;
  return (finalizer ? execute(finalizer, outer) : undefined) ?? unwrapped(outcome);
}
