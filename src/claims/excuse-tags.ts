import { findCodeSpans, scanMarkdown } from "./markdown.ts";

type Span = [start: number, end: number];

/** `{{UNVERIFIED: <claim> -- cannot verify: <blocker>}}`, or the same with `CAT-UNVERIFIED`. */
export interface ExcuseTag {
  /** May be empty. */
  claim: string;
  blocker: string;
  /** The text between the blank lines around the tag. */
  paragraph: string;
  paragraphSpan: Span;
  span: Span;
}

/** The well-formed tags of a message, outside code, in order. */
export function findExcuseTags(message: string): ExcuseTag[] {
  if (!message.includes("{{")) return [];
  const code = [
    ...scanMarkdown(message).fences.flatMap(({ closed, span }) => (closed ? [span] : [])),
    ...findCodeSpans(message),
  ];
  const inCode = new Uint8Array(message.length);
  for (const [start, end] of code) inCode.fill(1, start, end);
  const paragraphs = splitParagraphs(message);

  const tags: ExcuseTag[] = [];
  const opening = /\{\{\s*(?:cat-)?unverified\b/gi;
  let first = 0;
  for (let match = opening.exec(message); match; match = opening.exec(message)) {
    if (inCode[match.index]) continue;
    const close = message.indexOf("}", opening.lastIndex);
    if (close < 0) break;
    const halves = message[close + 1] === "}" && splitBody(message.slice(opening.lastIndex, close));
    opening.lastIndex = close;
    if (!halves) continue;
    while ((paragraphs[first]?.[1] ?? Infinity) <= match.index) first++;
    let last = first;
    while ((paragraphs[last]?.[1] ?? Infinity) <= close) last++;
    const paragraphSpan: Span = [paragraphs[first]?.[0] ?? 0, paragraphs[last]?.[1] ?? message.length];
    const paragraph = message.slice(...paragraphSpan).trim();
    tags.push({ ...halves, paragraph, paragraphSpan, span: [match.index, close + 2] });
  }
  return tags;
}

function splitBody(body: string): { claim: string; blocker: string } | undefined {
  const divider = /cannot\s+verify\s*:/i.exec(body);
  if (!divider) return undefined;
  const blocker = body.slice(divider.index + divider[0].length).trim();
  if (!/[^\s\-_.:]/.test(blocker)) return undefined;
  return { claim: trimDashes(body.slice(0, divider.index)), blocker };
}

function trimDashes(text: string): string {
  const padding = " \t\r\n-:–—";
  let start = 0;
  let end = text.length;
  while (start < end && padding.includes(text.charAt(start))) start++;
  while (end > start && padding.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function splitParagraphs(message: string): Span[] {
  const paragraphs: Span[] = [];
  let start = 0;
  for (const gap of message.matchAll(/\n[ \t\r]*\n/g)) {
    paragraphs.push([start, gap.index]);
    start = gap.index + gap[0].length;
  }
  return [...paragraphs, [start, message.length]];
}
