import type { GateId } from "../model/decision.ts";
import type { HookEvent } from "../model/event.ts";
import type { Gate } from "./gate.ts";

export interface GateEntry {
  id: GateId;
  events: HookEvent["type"][];
  load(): Promise<Gate>;
}

/** Run one after another, in this order. A gate's code loads only for the events that it names. */
const GATES: GateEntry[] = [
  {
    id: "checks",
    events: ["session-start", "prompt", "stop"],
    load: async () => (await import("./checks/gate.ts")).checksGate,
  },
  { id: "claims", events: ["stop"], load: async () => (await import("./claims/gate.ts")).claimsGate },
  { id: "writes", events: ["before-tool"], load: async () => (await import("./writes/gate.ts")).writesGate },
  { id: "push", events: ["before-tool"], load: async () => (await import("./push/gate.ts")).pushGate },
  // After the push gate, whose runs are evidence.
  { id: "request", events: ["before-tool"], load: async () => (await import("./request/gate.ts")).requestGate },
  { id: "stats", events: ["stop"], load: async () => (await import("./stats/gate.ts")).statsGate },
  {
    id: "excuses",
    events: ["prompt", "after-tool", "stop"],
    load: async () => (await import("./excuses/gate.ts")).excusesGate,
  },
];

export function gatesFor(type: HookEvent["type"]): GateEntry[] {
  return GATES.filter(({ events }) => events.includes(type));
}
