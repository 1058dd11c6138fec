import type { Investigator } from "../../harnesses/investigator.ts";
import { lastJsonObject } from "../../util/json-answer.ts";

/** The user's own command. It gets the prompt on stdin, and keeping it read-only is up to them. */
export function customInvestigator([program = "", ...args]: string[]): Investigator {
  return {
    program,
    locations: () => [],
    async ask({ run, root, prompt }) {
      const { stdout, failure } = await run(args, { cwd: root, input: prompt });
      if (failure) throw new Error(failure);
      return lastJsonObject(stdout);
    },
  };
}
