const typeOf = (value: unknown) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

/**
 * One line for each key path, with every type found there, so that a key that may now be null or absent is a change.
 * For the keys named in `valued`, one more line for each value.
 */
export function shapeOf(label: string, json: unknown, valued = ""): string[] {
  const describe = (path: string, key: string, values: unknown[]): string[] => {
    const types = [...new Set(values.map(typeOf))].sort();
    const objects = values.filter((value) => typeOf(value) === "object") as Record<string, unknown>[];
    const items = values.filter(Array.isArray).flat();
    const scalars = valued.split(" ").includes(key) ? values.filter((value) => Object(value) !== value) : [];
    return [
      `${label} ${path}: ${types.join(" | ")}`,
      ...scalars.map((value) => `${label} ${path} = ${JSON.stringify(value)}`),
      ...(items.length > 0 ? describe(`${path}[]`, key, items) : []),
      ...[...new Set(objects.flatMap(Object.keys))].flatMap((name) =>
        describe(
          `${path}.${name}`,
          name,
          objects.map((object) => object[name]),
        ),
      ),
    ];
  };
  return describe("$", "$", [json]);
}

/** One line for each value, with its exact place. */
export function leavesOf(path: string, json: unknown): string[] {
  if (Object(json) !== json) return [`${path} = ${JSON.stringify(json)}`];
  return Object.entries(json as object).flatMap(([key, value]) => leavesOf(`${path}.${key}`, value));
}

export function rowsOf(jsonLines: string) {
  return jsonLines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
