/** Accessors for outside data whose shape may change under us: a wrong type reads as absent. */
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asArray(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** For ids and tags, which may be numbers. `String` itself throws on an object that has a key called toString. */
export function asLabel(value: unknown): string {
  return typeof value === "object" ? "" : String(value);
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

/** Epoch milliseconds, from an ISO date or an epoch time. Since 2001, seconds and milliseconds cannot be confused. */
export function asTime(value: unknown): number | undefined {
  const time = asNumber(typeof value === "string" ? Number(value) || Date.parse(value) : value);
  return time !== undefined && time >= 1e9 && time < 1e10 ? Math.round(time * 1000) : time;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whether a text begins as one JSON value spread over lines, rather than as JSON Lines. */
export function isDocument(start: string): boolean {
  return /^(?:\[\s*(?:[{\]]|$)|\{[ \r]*\n)/.test(start.trimStart());
}
