import type { Outlet, Piece } from "./flow.ts";
import { type Printout, type Sighting, signature } from "./markers.ts";
import { mayBe, statusIn, type World } from "./world.ts";

export interface EchoReader {
  outlets: Outlet[];
  printout: Printout;
  /** Nothing seems cut from the output, so what is not in it was not printed. */
  complete: boolean;
  /** Signatures that more than one echo prints. */
  ambiguous: Set<string>;
  mayHavePrinted(text: string): boolean;
}

const MAX_SIGHTINGS_TRIED = 200;

/** The world after an echo, scored by whether the output holds what it would have printed. */
export function readEcho(index: number, world: World, reader: EchoReader): World[] {
  const { echo, output = [] } = reader.outlets[index] ?? {};
  if (!echo || output.length === 0) return [world];
  return echo.lines.reduce(
    (worlds, pattern) =>
      worlds.flatMap((current) =>
        echo.ordered ? inOrder(index, pattern, current, reader) : [anywhere(pattern, current, reader)],
      ),
    [world],
  );
}

export function ambiguousSignatures(outlets: Outlet[]): Set<string> {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const key of outlets.flatMap((outlet) => outlet.echo?.lines.map(signature) ?? [])) {
    (seen.has(key) ? repeated : seen).add(key);
  }
  return repeated;
}

function inOrder(index: number, pattern: Piece[], world: World, reader: EchoReader): World[] {
  const { printout, complete, ambiguous } = reader;
  const sightings = printout.find(pattern);
  const fits = (sighting: Sighting) => sighting.line >= world.cursor && agrees(pattern, sighting, world);
  const start = firstFrom(sightings, world.cursor);
  const first = sightings.slice(start, start + MAX_SIGHTINGS_TRIED).find(fits);
  if (!first) return [{ ...world, score: world.score - (complete ? 1 : 0), missedMarker: true }];
  // A program may print the same line as the echo after it, so the end of the output is a candidate too.
  const last = sightings.at(-1);
  const candidates = last && last !== first && last.line === printout.lastLine && fits(last) ? [first, last] : [first];
  const placed = candidates.map((sighting) => ({
    ...sighted(world),
    cursor: sighting.line + 1,
    markers: { index, sighting, previous: world.markers },
  }));
  // In an output with gaps, a line that several echoes print may be that of a later one.
  return !complete && ambiguous.has(signature(pattern)) ? [...placed, world] : placed;
}

/** For an echo in a loop, a job, a pipe or a log, which may be printed often, late or not at all. */
function anywhere(pattern: Piece[], world: World, { printout, ambiguous }: EchoReader): World {
  const sightings = printout.find(pattern);
  const [only] = sightings;
  const tells = only && sightings.length === 1 && !ambiguous.has(signature(pattern)) && agrees(pattern, only, world);
  return tells && !world.counted.includes(only) ? { ...sighted(world), counted: [...world.counted, only] } : world;
}

function sighted(world: World): World {
  return {
    ...world,
    score: world.score + 1,
    accused: world.status === 0 ? world.accused : world.accused | world.blamed,
  };
}

function agrees(pattern: Piece[], { statuses }: Sighting, world: World): boolean {
  const values = pattern.filter((piece) => typeof piece !== "string" && piece.kind !== "unknown");
  return values.every((value, at) => {
    const printed = statuses[at] ?? "";
    if (printed === "") return true;
    if (value.kind !== "saved" || value.name !== "|") return mayBe(statusIn(world, value), Number(printed));
    return printed.split(" ").every((number, stage) => mayBe(world.stages[stage], Number(number)));
  });
}

function firstFrom(sightings: Sighting[], line: number): number {
  let [low, high] = [0, sightings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sightings[middle]?.line ?? line) < line) low = middle + 1;
    else high = middle;
  }
  return low;
}
