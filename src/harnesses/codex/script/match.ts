import { parseJson } from "../../../util/json.ts";
import { asPattern, type Hole } from "./holes.ts";

/** What stood in a hole. No `text`: the output shows that the value was absent. */
export interface Filling {
  hole: Hole;
  text: string | undefined;
}

/** What lies between two holes that take any text. */
interface Anchor {
  source: string;
  captures: Hole[];
  /** The hole that follows it. */
  next?: Hole;
}

interface Place {
  start: number;
  end: number;
  groups: (string | undefined)[];
}

/**
 * Lays a template over printed text. `undefined` if it does not fit. It is fitted once as far left and once as far
 * right as it goes, and a hole is filled only where both agree, so that no command is given another's output.
 */
export function fill(template: (string | Hole)[], text: string): Filling[] | undefined {
  const anchors = anchorsOf(joinedPolls(template));
  const left = leftmost(anchors, text);
  if (left === undefined) return undefined;
  const right = anchors.length > 2 ? rightmost(anchors, text, left) : left;
  return anchors.flatMap(({ captures, next }, index) => {
    const [here, there] = [left[index], right[index]];
    const found = captures.flatMap((hole, group) =>
      here?.groups[group] === there?.groups[group] ? [filling(hole, here?.groups[group])] : [],
    );
    const end = left[index + 1]?.start;
    const isSure = next !== undefined && here?.end === there?.end && end === right[index + 1]?.start;
    return isSure ? [...found, filling(next, text.slice(here?.end, end))] : found;
  });
}

/** Where one poll's output ends and the next begins does not matter: the later hole takes both. */
function joinedPolls(template: (string | Hole)[]): (string | Hole)[] {
  const continues = (index: number) => {
    const [hole, between, next] = template.slice(Math.max(index, 0), index + 3);
    if (typeof hole !== "object" || typeof next !== "object" || typeof between !== "string") return false;
    const isOneOutput =
      hole.field === "output" && next.field === "output" && hole.answer?.action === next.answer?.action;
    return isOneOutput && hole.answer !== next.answer && ["", "\n", "\\n"].includes(between);
  };
  return template.map((part, index) => {
    if (typeof part === "string") return continues(index - 1) ? "" : part;
    return continues(index) ? { ...part, pattern: "()" } : part;
  });
}

function anchorsOf(template: (string | Hole)[]): Anchor[] {
  let anchor: Anchor = { source: "^", captures: [] };
  const anchors = [anchor];
  for (const part of template) {
    if (typeof part === "string") anchor.source += asPattern(part);
    else if (part.pattern === undefined) {
      anchor.next = part;
      anchor = { source: "", captures: [] };
      anchors.push(anchor);
    } else {
      anchor.source += `(?:${part.pattern})`;
      if (/(?<!\\)\((?!\?)/.test(part.pattern)) anchor.captures.push(part);
    }
  }
  anchor.source += "$";
  return anchors;
}

function leftmost(anchors: Anchor[], text: string): Place[] | undefined {
  const places: Place[] = [];
  for (const { source } of anchors) {
    const place = placeOf(new RegExp(source, "g"), text, places.at(-1)?.end ?? 0);
    if (place === undefined) return undefined;
    places.push(place);
  }
  return places;
}

function rightmost(anchors: Anchor[], text: string, left: Place[]): Place[] {
  const places = [...left];
  for (let index = anchors.length - 2; index > 0; index--) {
    const pattern = new RegExp(anchors[index]?.source ?? "", "y");
    const limit = places[index + 1]?.start ?? 0;
    for (let start = limit; start > (left[index]?.start ?? 0); start--) {
      const place = placeOf(pattern, text, start);
      if (place === undefined || place.end > limit) continue;
      places[index] = place;
      break;
    }
  }
  return places;
}

function placeOf(pattern: RegExp, text: string, from: number): Place | undefined {
  pattern.lastIndex = from;
  const found = pattern.exec(text);
  return found ? { start: found.index, end: found.index + found[0].length, groups: found.slice(1) } : undefined;
}

function filling(hole: Hole, text: string | undefined): Filling {
  if (!hole.isEscaped || text === undefined) return { hole, text };
  // Escapes are undone one by one, since Codex may have cut the text in the middle of one.
  return { hole, text: text.replace(/\\(?:u[\da-f]{4}|.)/gi, (escaped) => String(parseJson(`"${escaped}"`) ?? "")) };
}
