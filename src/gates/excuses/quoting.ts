import { maskSecrets } from "../../util/secrets.ts";
import { clip, shortLine } from "../../util/text.ts";

/** Masking comes before the last clip, which could cut a secret out of its known shape. */
const MASKING_MARGIN = 4_000;

/** Someone else's text as one short line without secrets. */
export function tidied(text: string, max: number): string {
  return shortLine(maskSecrets(text.slice(0, max + MASKING_MARGIN)), max);
}

/**
 * The same as a JSON string of at most `max` characters between its quotes. A harness may take `@path` or `$skill` in a
 * prompt for something to attach, and marks its own words with `<tags>`.
 */
export function quoted(text: string, max: number): string {
  let inner = tidied(text, max);
  while (escaped(inner).length > max + 2) inner = clip(inner, Math.floor(inner.length * 0.9));
  return escaped(inner);
}

function escaped(text: string): string {
  return JSON.stringify(text).replace(/@|\$(?=\w)|<(?=[\w/])/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`);
}
