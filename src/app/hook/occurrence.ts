import type { Harness } from "../../harnesses/harness.ts";
import type { Env } from "../../model/env.ts";
import type { HookEvent } from "../../model/event.ts";
import type { Faults } from "./faults.ts";

/** One event, and what every stage of its handling needs. */
export interface Occurrence {
  event: HookEvent;
  harness: Harness;
  env: Env;
  root: string;
  /** The session's state folder. Absent without a session id, or with nowhere to keep state. */
  folder?: string;
  faults: Faults;
}
