import { LAST_STATUS, type Outlet, type Piece, type StatusValue } from "./flow.ts";
import { type Printout, type Sighting, signature } from "./markers.ts";
import { blameFor, mayBe, statusIn, type World } from "./world.ts";

export interface EchoReader {
  outlets: Outlet[];
  printout: Printout;
  /** Nothing seems cut from the output, so what is not in it was not printed. */
  complete: boolean;
  /** Signatures that more than one echo prints. */
  ambiguous: Set<string>;
  /** Signatures that some echo prints out of order, so that they mark no place. */
  unordered: Set<string>;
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
        reader.unordered.has(signature(pattern))
          ? [anywhere(index, pattern, current, reader)]
          : inOrder(index, pattern, current, reader),
      ),
    [world],
  );
}

export function overlapsOf(outlets: Outlet[]): Pick<EchoReader, "ambiguous" | "unordered"> {
  const [seen, ambiguous, unordered] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { echo, output } of outlets) {
    for (const key of echo && output.length > 0 ? echo.lines.map(signature) : []) {
      (seen.has(key) ? ambiguous : seen).add(key);
      if (!echo?.ordered) unordered.add(key);
    }
  }
  return { ambiguous, unordered };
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
    ...sighted(index, pattern, world),
    cursor: sighting.line + 1,
    markers: { index, sighting, previous: world.markers },
  }));
  // In an output with gaps, a line that several echoes print may be that of a later one.
  return !complete && ambiguous.has(signature(pattern)) ? [...placed, world] : placed;
}

/** For an echo in a loop, a job, a pipe or a log, which may be printed often, late or not at all. */
function anywhere(index: number, pattern: Piece[], world: World, { printout, ambiguous }: EchoReader): World {
  const sightings = printout.find(pattern);
  const [only] = sightings;
  const tells = only && sightings.length === 1 && !ambiguous.has(signature(pattern)) && agrees(pattern, only, world);
  return tells && !world.counted.includes(only)
    ? { ...sighted(index, pattern, world), counted: [...world.counted, only] }
    : world;
}

function sighted(index: number, pattern: Piece[], world: World): World {
  const values = statusPieces(pattern);
  const failure = (values.length > 0 ? values : [LAST_STATUS]).find((value) => statusIn(world, value));
  const scored = { ...world, score: world.score + 1 };
  if (!failure) return scored;
  const accusers = world.accusers | (1n << BigInt(index));
  return { ...scored, accused: world.accused | blameFor(world, failure), accusers };
}

function statusPieces(pattern: Piece[]): StatusValue[] {
  return pattern.filter((piece) => typeof piece !== "string" && piece.kind !== "unknown");
}

function agrees(pattern: Piece[], { statuses }: Sighting, world: World): boolean {
  return statusPieces(pattern).every((value, at) => {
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
