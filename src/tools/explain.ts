import { isCheckKind } from "../model/claim.ts";
import type { Invocation } from "../model/invocation.ts";
import type { RunPart } from "../model/ledger.ts";
import { isInside, resolvePath } from "../util/paths.ts";
import type { Resolution } from "./resolve.ts";
import { ecosystemOfFile, purposeOf, purposeOfTool } from "./runners/index.ts";

/** A build or a linter that we cannot see into often checks types too, and tests of compiled code need a build. */
const ON_THE_WAY: Record<string, string[]> = { typecheck: ["build", "lint"], build: ["typecheck", "tests"] };
const SEEN_BY_REQUEST = ["deploy", "ci", "fixed", "verified"];

/** Whether a part of a command line may have done or shown something of this kind, for all that we know of it. */
export function mayRun(kind: string, part: RunPart, resolution: Resolution): boolean {
  const { unseen, purposes, checks } = resolution;
  if (part.invocation.args.at(-1) === "--help" && (kind === "tests" || kind === "lint")) return false;
  if (unseen.includes("any") || resembles(kind, part, resolution)) return true;
  // A forge shows a check only by printing its result.
  const maySpeak = !isCheckKind(kind) || part.tone === "success" || part.topics?.includes(kind) || part.unrecorded;
  if (maySpeak && purposes.some((purpose) => mayShow(kind, purpose))) return true;
  // CI runs the checks, and many projects deploy from it.
  if (checks.some((check) => check.kind === "ci") && kind !== "ci") return true;
  const isExercise = kind === "fixed" || kind === "verified";
  return isExercise ? unseen.length > 0 : [kind, ...(ON_THE_WAY[kind] ?? [])].some((one) => unseen.includes(one));
}

/** Whether its name or its output speaks of this kind, though no reader knows it. */
export function resembles(kind: string, part: RunPart, { hidden, checks, runsUnknown }: Resolution): boolean {
  if (hidden.includes(kind) || hidden.includes("any")) return true;
  const speaksOf = (topic: string) =>
    part.topics?.includes(topic) === true && !part.summaries.some((summary) => summary.kind === topic);
  // A commit or a push runs the project's hooks, which say so in words of their own.
  const isHooked = isCheckKind(kind) && checks.some((check) => check.kind === "commit" || check.kind === "push");
  return isHooked ? speaksOf(kind) || speaksOf("hooks") : runsUnknown && (speaksOf(kind) || part.clipped === true);
}

export function toolMayRun(kind: string, name: string): boolean {
  const purpose = purposeOfTool(name);
  return purpose === undefined || mayShow(kind, purpose);
}

function mayShow(kind: string, purpose: Resolution["purposes"][number]): boolean {
  return purpose === "remote-state" || (purpose === "request" && SEEN_BY_REQUEST.includes(kind));
}

/** Whether it plainly runs the project's own program, or makes a request to this machine. */
export function exercisesProject(invocation: Invocation, root: string): boolean {
  const { program, path, args, cwd, text } = invocation;
  if (purposeOf(invocation) !== undefined) return /\b(?:localhost|127\.0\.0\.1)\b/.test(text);
  if (["go", "cargo", "dotnet", "swift", "dart", "zig"].includes(program)) return args[0] === "run";
  const operand = args.find((word) => !word.startsWith("-") && word !== "run") ?? "";
  const file =
    path.includes("/") && !/\/\.?(?:venv|bin)\/(?:bin\/)?python/.test(path)
      ? path
      : ecosystemOfFile(operand) && operand;
  return !!file && isInside(root, resolvePath(cwd, file));
}

export function drivesBrowser(tool: string): boolean {
  return (
    purposeOfTool(tool) === "request" &&
    /click|type|fill|press|evaluate|submit|javascript/i.test(tool.split("__").at(-1) ?? "")
  );
}
