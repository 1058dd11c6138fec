import type { Obstacle, Problem, Source } from "./job.ts";

export const REASONS: Record<Obstacle, string> = {
  deploys: "it deploys, publishes or uploads",
  secret: "it needs a secret",
  service: "it needs a service, a container or a browser",
  installs: "it installs or downloads",
  rewrites: "it rewrites files, or compares what an earlier step rewrote",
  privileged: "it runs as root",
  waits: "it may never end",
  unseen: "Onus cannot see all that it does",
  "ci-value": "it needs a value that only CI has",
  "ci-files": "it needs files that only CI has",
  condition: "only CI can tell whether it runs",
  optional: "CI allows it to fail",
  platform: "it needs another system or toolchain",
  shell: "it is not written for a POSIX shell",
  action: "it is defined outside this project",
};

export function placeOf({ file, line }: Source): string {
  return `${file}:${line}`;
}

export function describeProblem(problem: Problem): string {
  return `${placeOf(problem)}: ${problem.message}`;
}
