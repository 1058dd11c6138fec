import { parseDocument } from "yaml";

/** A longer file could take the library seconds, so it counts as unreadable. */
const MAX_CHARACTERS = 128_000;

/** Every scalar is read as a string. A file of its own, so that a hook loads the library only when it has YAML to read. */
export function parseYaml(text: string): unknown {
  if (text.length > MAX_CHARACTERS) return undefined;
  // The check for repeated keys takes quadratic time.
  const document = parseDocument(text, {
    schema: "failsafe",
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "silent",
  });
  return document.errors.length === 0 ? document.toJS() : undefined;
}
