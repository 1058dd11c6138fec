/** At most `max` code units, the last of them an ellipsis when something was cut. */
export function clip(text: string, max: number): string {
  if (text.length <= max) return text;
  if (max < 1) return "";
  const last = text.charCodeAt(max - 2);
  const splitsPair = last >= 0xd800 && last <= 0xdbff;
  return `${text.slice(0, splitsPair ? max - 2 : max - 1)}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Spells out whatever could move a terminal's cursor or reorder its text. Line ends and tabs stay. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(
      /[^\t\n -~\u00a0-\uffff]|[\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

/** Someone else's text as one line that is safe to show. */
export function shortLine(text: string, max: number): string {
  return clip(printable(oneLine(text)), max);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** UTF-8 or UTF-16, without byte-order marks. Unmarked UTF-16 is told by the zero bytes of its first character. */
export function decodeText(buffer: Buffer): string {
  let start = 0;
  while (buffer[start] === 0xef && buffer[start + 1] === 0xbb && buffer[start + 2] === 0xbf) start += 3;
  return decodeBytes(buffer.subarray(start)).replace(/^\ufeff+/, "");
}

function decodeBytes(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return bytes.toString("utf16le");
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) {
    const pairs = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
    return pairs.swap16().toString("utf16le");
  }
  return bytes.toString("utf8");
}
