import { stringify } from "yaml";
import { memoryFiles } from "../tools/tasks/memory-files.test-helper.ts";
import { learnFromCi } from "./learn.ts";

export type Files = Parameters<typeof memoryFiles>[0];

export const WORKFLOW = ".github/workflows/ci.yml";

export const learn = (files: Files) => learnFromCi("/p", memoryFiles(files));

/** Each check's command, then each CI-only one's with its obstacle. */
export function outline(files: Files): string[] {
  const { checks, ciOnly } = learn(files);
  return [...checks.map(({ run }) => run), ...ciOnly.map(({ run, obstacle }) => `${run} [${obstacle}]`)];
}

/** A workflow of one job. A step that is text is its `run`. */
export function workflow(steps: (string | object)[], job: object = {}, top: object = {}): Files {
  const written = steps.map((step) => (typeof step === "string" ? { run: step } : step));
  const jobs = { check: { "runs-on": "ubuntu-latest", ...job, steps: written } };
  return { [WORKFLOW]: stringify({ on: ["push", "pull_request"], ...top, jobs }) };
}
