import type { Check, Ecosystem } from "../../model/check.ts";
import type { Invocation } from "../../model/invocation.ts";
import { isListed } from "../../util/tables.ts";
import { RunnerCall } from "./call.ts";
import { TOOLS } from "./registry.ts";
import { testOptions } from "./test-options.ts";
import type { Tool } from "./tool.ts";

/** What an invocation checks. `undefined`: it may be any program. Empty: a known tool that checks nothing here. */
export function checksOf(invocation: Invocation): Check[] | undefined {
  const known = recognise(invocation);
  if (!known) return undefined;
  const { tool, call, idle } = known;
  const proofs = tool.checks(call);
  // In `node cli.js --help` the option belongs to the script, which is still any program.
  if (idle && (proofs || call.words.length === 0)) return [];
  return proofs?.map((proof) => ({
    runner: tool.name,
    ecosystem: tool.ecosystem,
    targets: [],
    ...proof,
    ...(proof.kind === "tests" && testOptions(invocation.args)),
  }));
}

/** The files that a formatter (cosmetic) or a fixer may rewrite. No targets means the tool's default. */
export function rewritesOf(
  invocation: Invocation,
): { targets: string[]; ecosystem: Ecosystem; cosmetic: boolean } | undefined {
  const known = recognise(invocation);
  if (!known || known.idle) return undefined;
  const rewrite = known.tool.rewrites?.(known.call);
  return rewrite && { ...rewrite, ecosystem: known.tool.ecosystem };
}

/** Manifests and lockfiles that the invocation changes, relative to where it runs. */
export function dependencyFilesOf(invocation: Invocation): string[] {
  const known = recognise(invocation);
  if (!known || known.idle) return [];
  return known.tool.dependencyFiles?.(known.call)?.split(" ") ?? [];
}

let toolsByProgram: Map<string, Tool> | undefined;

export function hasRunner(program: string): boolean {
  return toolOf(program) !== undefined;
}

function toolOf(program: string): Tool | undefined {
  toolsByProgram ??= new Map(
    TOOLS.flatMap((tool) => (tool.programs ?? tool.name).split(" ").map((program) => [program, tool] as const)),
  );
  return program === "" ? undefined : toolsByProgram.get(program);
}

export function recognise(invocation: Invocation): { tool: Tool; call: RunnerCall; idle: boolean } | undefined {
  const tool = toolOf(invocation.program);
  if (!tool) return undefined;
  const call = new RunnerCall(invocation, tool.valueOptions);
  const idle =
    call.has(`--help -help -h ${tool.idleOptions ?? ""}`) ||
    (call.has("--version -version") && !isListed(tool.valueOptions ?? "", "--version")) ||
    (invocation.args.length === 1 && isListed("-V --version help version", invocation.args[0]));
  return { tool, call, idle };
}
