import type { Jump, StatusValue } from "./flow.ts";
import { MAX_WORLDS } from "./limits.ts";
import type { Sighting } from "./markers.ts";
import { Unreadable } from "./syntax.ts";

/** A status that is not zero, with its number unknown. */
export const NON_ZERO = -1;

/**
 * Ways in which the line may have run up to some point, and that have the same future.
 * Merging them keeps the work in proportion to the line, not to its combinations of outcomes.
 */
export interface World {
  status: number;
  /** Statuses kept in variables, by name. */
  saved: Readonly<Record<string, number>>;
  /** The statuses of the last pipeline. */
  stages: readonly number[];
  errexit: boolean;
  pipefail: boolean;
  leaving?: Jump;
  /** The first line of the output that no marker has passed yet. */
  cursor: number;
  /** Markers without a place that have been scored, so that a loop scores each once. */
  counted: readonly Sighting[];

  /** Markers found, less markers missed. Only the worlds that explain the output best are kept. */
  score: number;
  missedMarker: boolean;
  /** Sets of invocations, one bit each. */
  mayPass: bigint;
  mayFail: bigint;
  mustRun: bigint;
  /** Invocations whose failure may be the present status, a saved one, and one that a marker showed. */
  blamed: bigint;
  blamedInSaved: bigint;
  accused: bigint;
  /** Echoes that are printed after a failure in every one of these runs. */
  accusers: bigint;
  markers?: PlacedMarker;
}

export interface PlacedMarker {
  index: number;
  sighting: Sighting;
  previous: PlacedMarker | undefined;
}

export function firstWorld(): World {
  // With every field there from the start, copies keep one shape, which V8 makes many times as fast.
  return {
    status: 0,
    saved: {},
    stages: [],
    errexit: false,
    pipefail: false,
    cursor: 0,
    counted: [],
    score: 0,
    missedMarker: false,
    mayPass: 0n,
    mayFail: 0n,
    mustRun: 0n,
    blamed: 0n,
    blamedInSaved: 0n,
    accused: 0n,
    accusers: 0n,
    leaving: undefined,
    markers: undefined,
  };
}

export function merge(worlds: World[]): World[] {
  if (worlds.length < 2) return worlds;
  // The commonest case: one program has passed or failed.
  if (worlds.length === 2 && worlds[0]?.status !== worlds[1]?.status) return worlds;
  const byFuture = new Map<string, World>();
  for (const world of worlds) {
    const { status, saved, stages, errexit, pipefail, leaving, cursor, counted } = world;
    const key = `${status} ${JSON.stringify(saved)} ${stages} ${errexit} ${pipefail} ${leaving} ${cursor} ${counted.map(({ line }) => line)}`;
    const other = byFuture.get(key);
    byFuture.set(key, other ? unite(other, world) : world);
  }
  if (byFuture.size > MAX_WORLDS) throw new Unreadable();
  return [...byFuture.values()];
}

/** The better of two worlds, or all that is possible in either. */
export function unite(one: World, other: World): World {
  if (one.score !== other.score) return one.score > other.score ? one : other;
  return {
    ...one,
    missedMarker: one.missedMarker && other.missedMarker,
    mayPass: one.mayPass | other.mayPass,
    mayFail: one.mayFail | other.mayFail,
    mustRun: one.mustRun & other.mustRun,
    blamed: one.blamed | other.blamed,
    blamedInSaved: one.blamedInSaved | other.blamedInSaved,
    accused: one.accused | other.accused,
    accusers: one.accusers & other.accusers,
  };
}

export function statusIn(world: World, value: StatusValue | undefined): number | undefined {
  if (value?.kind !== "saved") return value?.number;
  if (value.name === "?") return world.status;
  return value.name.startsWith("|") ? world.stages[Number(value.name.slice(1))] : world.saved[`$${value.name}`];
}

export function blameFor(world: World, value: StatusValue | undefined): bigint {
  if (value === undefined) return 0n;
  return value.kind === "saved" && !/^[?|]/.test(value.name) ? world.blamedInSaved : world.blamed;
}

/** Whether a status of ours can be this number. */
export function mayBe(status: number | undefined, number: number): boolean {
  return status === undefined || status === number || (status === NON_ZERO && number !== 0);
}
