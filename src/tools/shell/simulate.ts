import { type EchoReader, readEcho } from "./echo-evidence.ts";
import type { Flow } from "./flow.ts";
import { MAX_WORLD_STEPS } from "./limits.ts";
import { Unreadable } from "./syntax.ts";
import { blameFor, firstWorld, mayBe, merge, NON_ZERO, statusIn, type World } from "./world.ts";

export interface Simulation extends EchoReader {
  /** The line reads `PIPESTATUS`. Keeping the stages otherwise would only multiply the worlds. */
  keepsStages: boolean;
  steps: number;
}

/** Every way in which the flow may end. Throws `Unreadable` when there are too many. */
export function simulate(flow: Flow, simulation: Simulation): World[] {
  return advance(flow, [firstWorld()], false, simulation);
}

/** `tested`: within a condition, where `set -e` does not apply. */
function advance(flow: Flow, worlds: World[], tested: boolean, simulation: Simulation): World[] {
  simulation.steps += worlds.length;
  if (simulation.steps > MAX_WORLD_STEPS) throw new Unreadable();
  if (worlds.length > 0 && !worlds.some((world) => world.leaving)) return merge(step(flow, worlds, tested, simulation));
  const active = worlds.filter((world) => !world.leaving);
  if (active.length === 0) return worlds;
  return merge([...worlds.filter((world) => world.leaving), ...step(flow, active, tested, simulation)]);
}

function step(flow: Flow, worlds: World[], tested: boolean, simulation: Simulation): World[] {
  const next = (inner: Flow, from = worlds, isTested = tested) => advance(inner, from, isTested, simulation);
  switch (flow.kind) {
    case "run": {
      const mayFail = flow.complaint === undefined || simulation.mayHavePrinted(flow.complaint);
      const ended: World[] = [];
      for (const world of worlds) {
        ended.push(ran(flow.index, { ...world, status: 0, blamed: 0n }));
        if (mayFail) ended.push(ran(flow.index, { ...world, status: NON_ZERO, blamed: 0n }));
      }
      return ended;
    }
    case "derived":
      return next(flow.body).map((world) => ran(flow.index, world));
    case "echo":
      return worlds
        .flatMap((world) => readEcho(flow.index, world, simulation))
        .map((world) => ({ ...world, status: 0 }));
    case "status":
      return worlds.flatMap((world) => {
        const known = statusIn(world, flow.value);
        const blamed = blameFor(world, flow.value);
        return (known === undefined ? [0, NON_ZERO] : [known]).map((status) => ({ ...world, status, blamed }));
      });
    case "save":
      return worlds.map((world) => {
        const { [`$${flow.name}`]: _, ...others } = world.saved;
        const status = statusIn(world, flow.value);
        const saved = status === undefined ? others : { ...others, [`$${flow.name}`]: status };
        return { ...world, saved, blamedInSaved: world.blamedInSaved | (status ? world.blamed : 0n) };
      });
    case "compare":
      return worlds.flatMap((world) => {
        const status = statusIn(world, flow.value);
        const outcomes = status === flow.number ? [true] : mayBe(status, flow.number) ? [true, false] : [false];
        return outcomes.map((equal) => ({
          ...world,
          status: equal === flow.equal ? 0 : 1,
          blamed: blameFor(world, flow.value),
        }));
      });
    case "options":
      return worlds.map((world) => ({ ...world, ...flow.options }));
    case "leave":
      return worlds.map((world) => ({ ...world, leaving: flow.scope }));
    case "catch":
      return next(flow.body).map((world) => (world.leaving === flow.scope ? { ...world, leaving: undefined } : world));
    case "simple":
      return next(flow.body).map((world) => finished(world, [world.status], tested, simulation));
    case "list":
      return flow.items.reduce((current, item) => next(item, current), worlds);
    case "pipeline":
      return worlds.flatMap((world) => pipeline(flow.stages, world, tested, simulation));
    case "not":
      return next(flow.body, worlds, true).map((world) =>
        world.leaving ? world : { ...world, status: world.status === 0 ? 1 : 0 },
      );
    case "chain":
      return flow.rest.reduce(
        (current, { operator, flow: operand }, at) => {
          const goesOn = (world: World) => (world.status === 0) === (operator === "&&");
          const continued = next(operand, current.filter(goesOn), tested || at < flow.rest.length - 1);
          return merge([...continued, ...current.filter((world) => !goesOn(world))]);
        },
        next(flow.first, worlds, true),
      );
    case "if": {
      const decided = next(flow.condition, worlds, true);
      const when = (passed: boolean) => decided.filter((world) => (world.status === 0) === passed);
      return [...next(flow.consequent, when(true)), ...next(flow.alternate, when(false))];
    }
    case "printed":
      return next(simulation.printout.includes(flow.text) ? flow.consequent : flow.alternate);
    case "either":
      return flow.branches.flatMap((branch) => next(branch));
    case "repeat": {
      // A second round is enough to let an earlier round end differently from the last.
      const once = next(flow.body);
      return [...once, ...next(flow.body, once)];
    }
    case "subshell":
      return worlds.flatMap((world) =>
        next(flow.body, [{ ...world, ...flow.options }], tested && !flow.fresh).map((end) => backIn(world, end)),
      );
  }
}

function ran(index: number, world: World): World {
  const bit = 1n << BigInt(index);
  const mustRun = world.mustRun | bit;
  if (world.status === 0) return { ...world, mustRun, mayPass: world.mayPass | bit };
  return { ...world, mustRun, mayFail: world.mayFail | bit, blamed: world.blamed | bit };
}

function finished(world: World, stages: number[], tested: boolean, { keepsStages }: Simulation): World {
  const exits = world.errexit && !tested && world.status !== 0;
  return { ...world, stages: keepsStages ? stages : [], leaving: world.leaving ?? (exits ? "exit" : undefined) };
}

function backIn({ saved, errexit, pipefail, stages }: World, end: World): World {
  return { ...end, saved, errexit, pipefail, stages, leaving: undefined };
}

function pipeline(stages: Flow[], start: World, tested: boolean, simulation: Simulation): World[] {
  const keepsAll = start.pipefail || simulation.keepsStages;
  let partial = [{ world: start, statuses: [] as number[], blamed: 0n }];
  for (const stage of stages) {
    const from = keepsAll
      ? partial
      : merge(partial.map(({ world }) => ({ ...world, status: start.status }))).map((world) => ({
          world,
          statuses: [],
          blamed: 0n,
        }));
    partial = from.flatMap(({ world, statuses, blamed }) =>
      advance(stage, [{ ...world, status: start.status, blamed: 0n }], tested, simulation).map((end) => ({
        world: backIn(start, end),
        statuses: [...statuses, end.status],
        blamed: (start.pipefail ? blamed : 0n) | end.blamed,
      })),
    );
  }
  return partial.map(({ world, statuses, blamed }) => {
    const status = start.pipefail ? (statuses.findLast((candidate) => candidate !== 0) ?? 0) : world.status;
    return finished({ ...world, status, blamed }, statuses, tested, simulation);
  });
}
