import fc from "fast-check";

const SYNTAX = [
  ..."\"'`\\$(){}[]<>|&;#*?!=:,.-%@~ \t\r\n\0",
  "$(",
  "{{",
  "}}",
  "<<",
  "```",
  "\x1b[",
  "\ud800",
  "\ufeff",
];
const TRAPS = ["", "__proto__", "constructor", "toString", "-1", "1e999", "../.."];
const ODD_VALUES = [null, true, 0, -1, 1e308, [], {}, [null], [[]], { type: null }, { toString: 1 }, ...TRAPS];

/** Any text at all, or one of the samples with parts cut, doubled and replaced. */
export function textLike(samples: string[]): fc.Arbitrary<string> {
  const piece = fc.oneof(fc.constantFrom(...SYNTAX, ...TRAPS), fc.string({ unit: "binary", maxLength: 3 }));
  const splice = fc.tuple(fc.noBias(fc.nat()), fc.integer({ min: -12, max: 12 }), piece);
  const mutated = fc.tuple(fc.constantFrom(...samples), fc.array(splice, { maxLength: 8 })).map(([sample, splices]) =>
    splices.reduce((text, [place, removed, inserted]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + inserted + text.slice(Math.max(0, at + removed));
    }, sample),
  );
  const arbitrary = fc.array(piece, { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));
  return fc.oneof({ arbitrary: mutated, weight: 4 }, arbitrary);
}

/** One of the samples, with values at any depth removed or replaced by any other JSON. */
export function jsonLike<Value extends object>(samples: Value[], maxChanges = 4): fc.Arbitrary<Value> {
  const value = fc.oneof(fc.constantFrom(undefined, ...ODD_VALUES), fc.jsonValue({ maxDepth: 1 }));
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat()), value), { maxLength: maxChanges, size: "max" });
  return fc.tuple(fc.noBias(fc.constantFrom(...samples)), changes).map(([sample, replacements]) => {
    const copy = structuredClone(sample);
    const places = placesIn(copy);
    for (const [place, replacement] of replacements) {
      const [parent, key] = places[place % places.length];
      parent[key] = replacement;
    }
    return JSON.parse(JSON.stringify(copy));
  });
}

function placesIn(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[value, key], ...placesIn(inner)]);
}
