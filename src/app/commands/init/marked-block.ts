import { UsageError } from "../../../util/errors.ts";

/** The text with one block of this name: updated where it stands, else added at the end, in the text's own line endings. */
export function withMarkedBlock(text: string, name: string, body: string, path: string): string {
  const [open, close] = [`<!-- ${name}:start -->`, `<!-- ${name}:end -->`];
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const block = [open, body, close].join("\n").replaceAll("\n", newline);
  const [start, end] = [text.indexOf(open), text.indexOf(close)];
  if (start >= 0 && end > start) return text.slice(0, start) + block + text.slice(end + close.length);
  if (start >= 0 || end >= 0)
    throw new UsageError(`${path} needs ${open} followed by ${close}, or neither. Nothing was changed.`);
  const gap = text === "" ? "" : newline.repeat(text.endsWith("\n") ? 1 : 2);
  return `${text}${gap}${block}${newline}`;
}
