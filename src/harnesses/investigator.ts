import type { Exit } from "../host/process/run-limited.ts";
import type { Env } from "../model/env.ts";

/** How a harness's own program is run so that it can only read the project. */
export interface Investigator {
  /** The program, which is also its name in `excuses.runners`. */
  program: string;
  /** Where the running harness, or its installer, says that the program is. Tried before PATH. */
  locations(env: Env): string[];
  /** Gives the answer unvalidated, or throws with the reason why there is none. */
  ask(inquiry: Inquiry): Promise<unknown>;
}

export interface Inquiry {
  prompt: string;
  model?: string;
  root: string;
  env: Env;
  /** An empty private folder, removed afterwards. */
  scratch: string;
  /** The JSON Schema of the answer. */
  schema: object;
  /** Globs, each matching at any depth, of files and folders that must not be read. */
  secrets: string[];
  /** Starts an MCP server that reads the project. */
  reader: string[];
  /** Runs the program within the time limit. */
  run(args: string[], options: { cwd: string; input?: string; env?: Env }): Promise<Exit>;
}
