import { signed } from "../../gates/combine.ts";
import type { HookCall } from "../../harnesses/harness.ts";
import { sessionFolder } from "../../host/state/state-folder.ts";
import type { Env } from "../../model/env.ts";
import type { HookEvent } from "../../model/event.ts";
import { messageOf, UsageError } from "../../util/errors.ts";

const MAX_LINE = 500;

/** What went wrong on our side during one event. */
export class Faults {
  readonly lines: string[] = [];
  /** Nothing can be stored, so neither the evidence nor the count of blocks can be trusted. */
  stateLost = false;

  /** Runs one part of the hook. Its failure is noted, and does not take the other parts with it. */
  async guard<Value>(consequence: string, part: () => Value | Promise<Value>): Promise<Value | undefined> {
    try {
      return await part();
    } catch (error) {
      // With the state folder lost, later parts stumble over the same cause.
      if (this.stateLost && isSystemError(error)) return undefined;
      const cause = error instanceof UsageError ? error.message : `unexpected error: ${messageOf(error)}`;
      this.lines.push(`${consequence}: ${cause}`);
      return undefined;
    }
  }

  /** The same, for a write to the state folder. */
  store<Value>(write: () => Value): Value | undefined {
    if (this.stateLost) return undefined;
    try {
      return write();
    } catch (error) {
      this.stateLost = true;
      this.lines.push(
        `nothing is blocked while the state folder cannot be written (${messageOf(error)}). Mend it, or set ONUS_HOME to another folder.`,
      );
      return undefined;
    }
  }
}

/** Those of `lines` that this session's user has not been told yet, each made safe to show. */
export async function untold(lines: string[], event: HookEvent, env: Env): Promise<string[]> {
  if (lines.length === 0) return [];
  const shown = await Promise.all([...new Set(lines)].map(presentable));
  if (event.sessionId === undefined) return shown;
  try {
    const { firstTelling } = await import("../../host/state/told.ts");
    const folder = sessionFolder(env, event.harness, event.sessionId);
    return shown.filter((line) => firstTelling(folder, line));
  } catch {
    // With no memory of what was said, speak once a turn and not at every tool call.
    return event.type === "stop" || event.type === "session-start" ? shown : [];
  }
}

/** Logs a fault that left no event to attach it to, and gives the line for the user. */
export async function reportLoneFault(fault: string, harness: string, { env, now }: HookCall): Promise<string> {
  const line = await presentable(fault);
  const { logDecision } = await import("../../host/state/decision-log.ts");
  new Faults().store(() =>
    logDecision(env, {
      at: now,
      harness,
      event: "fault",
      action: "allow",
      findings: [],
      judgements: [],
      faults: [line],
    }),
  );
  return signed(line);
}

async function presentable(line: string): Promise<string> {
  const { maskSecrets } = await import("../../util/secrets.ts");
  const { clip, oneLine, printable } = await import("../../util/text.ts");
  return clip(oneLine(printable(maskSecrets(line))), MAX_LINE);
}

function isSystemError(error: unknown): boolean {
  return error instanceof Error && "syscall" in error;
}
