import type { Runtime } from "../../../harnesses/hook-command.ts";
import type { Place } from "../../../harnesses/installer.ts";

/** What is examined, and the copy of Onus that examines it. */
export interface Setup extends Place {
  runtime: Runtime;
}

/** An `error` means that something which should be checked is not. */
export interface Diagnosis {
  level: "error" | "warning";
  fault: string;
  fix: string;
}

/** One way in which a harness reaches Onus. */
export interface Wiring {
  scope: "user" | "project" | "plugin";
  path: string;
  /** For every event. */
  installed: boolean;
  /** Nothing that we can see in the harness's settings keeps the hooks from running. */
  trusted: boolean;
  /** Onus answered a sample event. `null`: the command was not run. */
  runnable: boolean | null;
  problems: Diagnosis[];
}

export interface AgentReport {
  agent: string;
  name: string;
  present: boolean;
  /** An ISO date. */
  lastFired: string | null;
  wirings: Wiring[];
  problems: Diagnosis[];
}

/** What `onus doctor --json` prints. */
export interface DoctorReport {
  ok: boolean;
  root: string;
  agents: AgentReport[];
  /** Agents that may run these hooks, and in which nothing is checked. */
  notCovered: Pick<AgentReport, "agent" | "name" | "lastFired">[];
  /** Those that concern no one harness. */
  problems: Diagnosis[];
}

export function error(fault: string, fix: string): Diagnosis {
  return { level: "error", fault, fix };
}

export function warning(fault: string, fix: string): Diagnosis {
  return { level: "warning", fault, fix };
}
