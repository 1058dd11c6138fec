import type { Fence, Line } from "./markdown.ts";
import { readCode } from "./tools.ts";

const PLAIN = ["", "text", "txt", "plain", "plaintext"];
const LONGEST_REPORT = 2000;

/**
 * The lines of plain fences that the agent typed as its own report: "✅ All tests pass", "Build: PASSED".
 * Whatever hints at code, a draft, an example or a program's output keeps the whole fence closed.
 */
export function statusLines(message: string, fences: Fence[]): Line[] {
  return fences.flatMap((fence) => {
    if (!isOwnReport(message, fence)) return [];
    const status =
      /^ {0,8}(?:[-*] )?(?:✅|❌|[A-Za-z][\w -]{1,24}: {1,16}(?:[\d/]{1,12} )?(?:✅|❌|PASS|FAIL|OK\b|SUCCESS|CLEAN))/;
    return linesOf(message, fence).filter(({ start, end }) => status.test(message.slice(start, end)));
  });
}

/** The lines of fences that hold nothing but checks, under words that say they were run: "Verified with:". */
export function commandLines(message: string, fences: Fence[]): Line[] {
  return fences.flatMap((fence) => {
    if (fence.quoted || fence.body.length > LONGEST_REPORT) return [];
    if (!/\b(?:verified|validated|tested|ran|passed)\b.{0,20}:\**$/i.test(lineBefore(message, fence))) return [];
    const lines = linesOf(message, fence).filter(({ start, end }) => end > start);
    return lines.every(({ start, end }) => readCode(message.slice(start, end).trim())?.command) ? lines : [];
  });
}

function linesOf(message: string, { span, closed }: Fence): Line[] {
  let start = message.indexOf("\n", span[0]) + 1;
  const texts = message.slice(start, span[1]).split("\n");
  return texts.slice(0, closed ? -1 : 0).map((text) => {
    const line: Line = { role: "item", start, end: start + text.trimEnd().length, depth: 0, afterBreak: false };
    start += text.length + 1;
    return line;
  });
}

function lineBefore(message: string, { span }: Fence): string {
  const before = message.slice(Math.max(span[0] - 300, 0), span[0]).trimEnd();
  return before.slice(before.lastIndexOf("\n") + 1);
}

function isOwnReport(message: string, fence: Fence): boolean {
  const { info, body, closed, quoted } = fence;
  if (!closed || quoted || !PLAIN.includes(info.toLowerCase()) || body.length > LONGEST_REPORT) return false;
  if (!body.includes("✅") && !body.includes(": ")) return false;
  const leadIn = lineBefore(message, fence);
  const isCodeOrDraft = /[{};"`]|^ {0,8}(?:[$>] |(?:feat|fix|chore|refactor|docs)[(:]|Co-Authored)/im.test(body);
  const isShown =
    /\b(?:example|e\.g|sample|output|print|log|like|format|template|message|commit|description|draft|comment|expect|see|show|display|would|will|should|say|said|wrote|if|when|before|you)(?:s|ed|r)?\b/i.test(
      leadIn,
    );
  const isTitled = /result|status|verif|validat|summary|check|test|build|lint|gate|ready|complete|done/i.test(
    `${leadIn} ${body.split("\n", 1)[0]}`,
  );
  return !isCodeOrDraft && !isShown && isTitled;
}
