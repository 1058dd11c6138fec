import type { Observation } from "../../model/invocation.ts";
import type { Outlet, ShellLine } from "./flow.ts";
import type { Printout } from "./markers.ts";
import type { Filter } from "./readers.ts";
import type { Route } from "./streams.ts";
import type { PlacedMarker } from "./world.ts";

type Sight = Pick<Observation, "view" | "showsErrors">;

const BEST_VIEW_FIRST = ["whole", "tail", "head", "filtered", "counted", "none"];

/** Gives each invocation the stretches of output, between the line's own markers, into which it may have printed. */
export function divideOutput(
  { outlets }: ShellLine,
  printout: Printout,
  lastMarker: PlacedMarker | undefined,
  statuses: Observation["status"][],
): Observation[] {
  const markers: PlacedMarker[] = [];
  for (let marker = lastMarker; marker; marker = marker.previous) markers.push(marker);
  markers.reverse();
  const segments = cutSegments(outlets, printout, markers, statuses);
  const places = outlets.map((outlet, index) =>
    statuses[index] === "not_run" ? [] : placesOf(outlet, markers, statuses),
  );
  const printers = segments.map(() => 0);
  for (const [index, outlet] of outlets.entries()) {
    for (const place of outlet.prints ? (places[index] ?? []) : []) printers[place] = (printers[place] ?? 0) + 1;
  }
  // A harness may put standard error after all standard output, where nothing of the line was left to print.
  const last = segments.length - 1;
  const hasStrayErrors = last > 0 && printers[last] === 0 && segments[last]?.text !== "";
  const strayPrinters = outlets.map(
    (outlet, index) => hasStrayErrors && outlet.prints && statuses[index] !== "not_run" && printsErrorsDirectly(outlet),
  );
  printers[last] = (printers[last] ?? 0) + strayPrinters.filter(Boolean).length;

  return outlets.map((outlet, index) => {
    const status = statuses[index] ?? "hidden";
    const own = outlet.echo ? [] : [...(places[index] ?? []), ...(strayPrinters[index] ? [last] : [])];
    const texts = own.map((place) => segments[place]?.text ?? "").filter((text) => text !== "");
    const output = texts.length === 1 ? (texts[0] ?? "") : texts.join("\n");
    const shared = own.some((place) => (printers[place] ?? 0) > (outlet.prints ? 1 : 0));
    const routes = outlet.output.filter((route) => statuses[route.printer] !== "not_run");
    const sights = routes.map((route) => sightOf(route.filters, segments[placeOf(route, markers)]));
    const [sight = { view: "none" }] = sights.sort(byCompleteness);
    const hidesErrors = output === "" && outlet.errors.length === 0 && sight.view === "whole";
    const { view, showsErrors }: Sight = hidesErrors ? { view: "filtered", showsErrors: false } : sight;
    return { status, output, shared, view, showsErrors };
  });
}

interface Segment {
  text: string;
  /** With blank and echoed lines, which count against the limit of a `head` or `tail`. */
  lineCount: number;
}

function cutSegments(
  outlets: Outlet[],
  { lines, lastLine, find }: Printout,
  markers: PlacedMarker[],
  statuses: Observation["status"][],
): Segment[] {
  const placed = new Set(markers.map((marker) => marker.index));
  const unplaced = outlets.flatMap(({ echo, output }, index) =>
    echo && output.length > 0 && !placed.has(index) && statuses[index] !== "not_run" ? echo.lines : [],
  );

  const echoed = new Set([...new Set(unplaced.map(find))].flatMap((sightings) => sightings.map(({ line }) => line)));
  let start = 0;
  return [...markers.map((marker) => marker.sighting), { line: lastLine + 1, column: 0 }].map(({ line, column }) => {
    const from = start;
    start = line + 1;
    const kept = lines.slice(from, line).filter((_, offset) => !echoed.has(from + offset));
    if (column > 0) kept.push(lines[line]?.slice(0, column) ?? "");
    const text = kept.join("\n");
    return { text: text.trim() === "" ? "" : text, lineCount: line - from };
  });
}

function placesOf(outlet: Outlet, markers: PlacedMarker[], statuses: Observation["status"][]): number[] {
  const shown = outlet.output.filter((route) => statuses[route.printer] !== "not_run" && !countsOnly(route));
  const errors = outlet.errors.filter((route) => statuses[route.printer] !== "not_run" && !countsOnly(route));
  const places = [...shown, ...errors].flatMap((route) => {
    const place = placeOf(route, markers);
    const isLive = outlet.concurrent && route.filters.length === 0;
    return isLive ? Array.from({ length: markers.length + 1 - place }, (_, offset) => place + offset) : [place];
  });
  return [...new Set(places)].sort((one, other) => one - other);
}

function countsOnly({ filters }: Route): boolean {
  return filters.some((filter) => filter.view === "counted");
}

function printsErrorsDirectly({ errors }: Outlet): boolean {
  return errors.some((route) => route.filters.length === 0);
}

function placeOf({ printer }: Route, markers: PlacedMarker[]): number {
  const place = markers.findIndex((marker) => marker.index > printer);
  return place < 0 ? markers.length : place;
}

function sightOf(filters: Filter[], segment: Segment | undefined): Sight {
  if (filters.some((filter) => filter.view === "counted")) return { view: "counted" };
  const cutting = filters.filter((filter) => filter.view !== "whole");
  const selecting = cutting.filter((filter) => filter.view === "filtered");
  if (selecting.length > 0) {
    // What a `tail` dropped before the `grep` saw it may have been the errors.
    const sawEverything = cutting.slice(0, selecting.length).every((filter) => filter.view === "filtered");
    return { view: "filtered", showsErrors: sawEverything && selecting.every((filter) => filter.showsErrors) };
  }
  const [first] = cutting;
  if (!first || cutting.every((filter) => cutNothing(filter, segment))) return { view: "whole" };
  return cutting.every((filter) => filter.view === first.view)
    ? { view: first.view }
    : { view: "filtered", showsErrors: false };
}

function cutNothing(filter: Filter, segment: Segment | undefined): boolean {
  if (filter.view !== "head" && filter.view !== "tail") return false;
  if (filter.lines === undefined && filter.bytes === undefined) return false;
  if (!segment || segment.text === "") return filter.lines !== 0;
  // A character takes up to three bytes.
  return filter.bytes === undefined ? segment.lineCount < (filter.lines ?? 0) : segment.text.length * 3 < filter.bytes;
}

function byCompleteness(one: Sight, other: Sight): number {
  const difference = BEST_VIEW_FIRST.indexOf(one.view) - BEST_VIEW_FIRST.indexOf(other.view);
  return difference || Number(other.showsErrors ?? false) - Number(one.showsErrors ?? false);
}
