import type { ProvableKind } from "../../model/check.ts";
import type { Proof } from "./tool.ts";

export function tests(targets: string[], filtered = false): Proof {
  return { kind: "tests", targets, ...(filtered && { filtered }) };
}

export function build(targets: string[] = [], more?: Partial<Proof>): Proof {
  return { kind: "build", targets, ...more };
}

export function lint(targets: string[] = [], more?: Partial<Proof>): Proof {
  return { kind: "lint", targets, ...more };
}

export function typecheck(targets: string[] = [], more?: Partial<Proof>): Proof {
  return { kind: "typecheck", targets, ...more };
}

/** By-products of a run. Without `kinds`, those of compiling a typed language. */
export function implied(targets: string[], kinds: ProvableKind[] = ["build", "typecheck"]): Proof[] {
  return kinds.map((kind) => ({ kind, targets, implied: true }));
}
