import {
  actionSetsUpUnusualToolchain,
  actionSignsIn,
  actionStartsService,
  commandOfAction,
} from "../../tools/runners/purposes/actions.ts";
import { asArray, asObject, asString, isObject, type JsonObject } from "../../util/json.ts";
import { dirname, isInside, normalisePath, relativeTo } from "../../util/paths.ts";
import { CI_VALUE, type Obstacle, type Source, type Step } from "../job.ts";
import type { CiFile, CiReader, Keys } from "../reader.ts";
import { type Contexts, fill, holds } from "./expressions.ts";

/** What a step inherits from its workflow, its job and the actions around it. */
export interface Scope {
  contexts: Contexts;
  env: Record<string, string>;
  /** `defaults.run`. */
  defaults: JsonObject;
  obstacle?: Obstacle;
  depth: number;
}

/** The machine of one job, as its steps so far have left it. */
export interface Machine {
  reader: CiReader;
  /** The folder that the project is checked out in. */
  checkout: string;
  obstacle?: Obstacle;
}

export const MAX_DEPTH = 6;

const CHECKING_ACTION = /lint|(?<![a-z])(?:check|test)(?![a-z])|codeql-action\/analyze|audit|deny|vulncheck|spell/i;

export function stepsOf(file: CiFile, keys: Keys, list: unknown, scope: Scope, machine: Machine): Step[] {
  if (!Array.isArray(list)) machine.reader.report(file.sourceOf(keys), "`steps` should be a list");
  return asArray(list).flatMap((step, index) => {
    const source = file.sourceOf([...keys, index]);
    if (!machine.reader.admits(source)) return [];
    if (!isObject(step) || typeof (step.run ?? step.uses) !== "string")
      return machine.reader.report(source, "a step needs `run` or `uses`, as text") ?? [];
    const inner = entered(step, scope);
    if (inner === undefined) return [];
    if (typeof step.uses === "string") return stepsOfAction(step.uses, asObject(step.with), source, inner, machine);
    const { shell = "", "working-directory": folder = "." } = filled({ ...scope.defaults, ...step }, inner.contexts);
    const run = scriptStep(fill(String(step.run), inner.contexts), folder, source, inner, machine);
    const obstacle = run.obstacle ?? (/^(?:$|(?:ba)?sh\b)/.test(shell) ? undefined : "shell");
    return [{ ...run, pipefail: shell === "bash" || shell.includes("pipefail"), obstacle }];
  });
}

/** The scope within a workflow, a job or a step. `undefined` when its `if` rules it out. */
export function entered(node: JsonObject, outer: Scope): Scope | undefined {
  const own = typeof node.env === "string" ? { CI_VALUE } : filled(node.env, outer.contexts);
  const env = { ...outer.env, ...own };
  const contexts = { ...outer.contexts, env };
  const runs = holds(node.if, contexts);
  if (runs === false) return undefined;
  const mayFail = holds(node["continue-on-error"] ?? "false", contexts) !== false;
  return {
    ...outer,
    contexts,
    env,
    defaults: { ...outer.defaults, ...asObject(asObject(node.defaults).run) },
    obstacle: outer.obstacle ?? (runs ? undefined : "condition") ?? (mayFail ? "optional" : undefined),
  };
}

/** The `inputs` context of an action or a reusable workflow. */
export function inputsOf(declared: unknown, given: unknown, contexts: Contexts): Record<string, string> {
  const usual = Object.entries(asObject(declared)).map(([name, input]) => [name, asObject(input).default]);
  return filled({ ...Object.fromEntries(usual), ...asObject(given) }, contexts);
}

function filled(table: unknown, contexts: Contexts): Record<string, string> {
  const texts = Object.entries(asObject(table)).filter(([, value]) => asString(value) !== undefined);
  return Object.fromEntries(texts.map(([name, value]) => [name, fill(String(value), contexts)]));
}

function scriptStep(script: string, folder: string, source: Source, scope: Scope, machine: Machine): Step {
  const cwd = relativeTo(machine.checkout, normalisePath(folder));
  const isOutside = machine.checkout !== "." && !isInside(machine.checkout, normalisePath(folder));
  const obstacle = scope.obstacle ?? machine.obstacle ?? (isOutside ? "ci-files" : undefined);
  return { source, script, cwd, env: scope.env, pipefail: false, obstacle };
}

function stepsOfAction(uses: string, given: JsonObject, source: Source, scope: Scope, machine: Machine): Step[] {
  if (uses.startsWith("./")) return stepsOfLocalAction(uses, given, source, scope, machine);
  const [action = ""] = uses.split("@");
  const inputs = filled(given, scope.contexts);
  const input = (name: string, usual = "") => inputs[name] ?? usual;
  const command = commandOfAction(action, input);
  if (command !== undefined) return [scriptStep(command, input("working-directory", "."), source, scope, machine)];
  if (action === "actions/checkout") {
    if (input("repository")) machine.obstacle ??= "ci-files";
    else machine.checkout = normalisePath(input("path", "."));
  } else if (action === "actions/download-artifact") machine.obstacle ??= "ci-files";
  else if (actionStartsService(action)) machine.obstacle ??= "service";
  else if (actionSignsIn(action)) machine.obstacle ??= "secret";
  else if (actionSetsUpUnusualToolchain(uses, input)) machine.obstacle ??= "platform";
  else if (CHECKING_ACTION.test(action) && !/setup|install|report|upload|publish/i.test(action))
    return [{ ...scriptStep(action, ".", source, scope, machine), obstacle: "action" }];
  return [];
}

function stepsOfLocalAction(uses: string, given: JsonObject, source: Source, scope: Scope, machine: Machine): Step[] {
  const { reader } = machine;
  if (scope.depth >= MAX_DEPTH) return reader.report(source, `${uses} is nested too deeply`) ?? [];
  const folder = relativeTo(machine.checkout, normalisePath(uses));
  const name = reader.has(`${folder}/action.yaml`) ? `${folder}/action.yaml` : `${folder}/action.yml`;
  const file = reader.open(name, source);
  // What we cannot read may have prepared anything.
  if (file === undefined) machine.obstacle ??= "unseen";
  const runs = asObject(file?.content.runs);
  if (file === undefined || runs.using !== "composite") return [];
  const github = { ...asObject(scope.contexts.github), action_path: `./${dirname(name)}` };
  const contexts = { ...scope.contexts, github, inputs: inputsOf(file.content.inputs, given, scope.contexts) };
  const inner = { ...scope, contexts, defaults: {}, depth: scope.depth + 1 };
  return stepsOf(file, ["runs", "steps"], runs.steps, inner, machine);
}
