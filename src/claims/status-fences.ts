import type { Fence, Line } from "./markdown.ts";

const PLAIN = ["", "text", "txt", "plain", "plaintext"];
const LONGEST_REPORT = 2000;

/**
 * The lines of plain fences that the agent typed as its own report: "✅ All tests pass", "Build: PASSED".
 * Whatever hints at code, a draft, an example or a program's output keeps the whole fence closed.
 */
export function statusLines(message: string, fences: Fence[]): Line[] {
  return fences.flatMap((fence) => {
    if (!isOwnReport(message, fence)) return [];
    const lines: Line[] = [];
    let start = message.indexOf("\n", fence.span[0]) + 1;
    for (const text of message.slice(start, fence.span[1]).split("\n")) {
      const isStatus =
        /^ {0,8}(?:[-*] )?(?:✅|❌|[A-Za-z][\w -]{1,24}: {1,16}(?:✅|❌|PASS|FAIL|OK\b|SUCCESS|CLEAN))/.test(text);
      if (isStatus) lines.push({ role: "item", start, end: start + text.length, depth: 0, afterBreak: false });
      start += text.length + 1;
    }
    return lines;
  });
}

function isOwnReport(message: string, { info, body, span, closed, quoted }: Fence): boolean {
  if (!closed || quoted || !PLAIN.includes(info.toLowerCase()) || body.length > LONGEST_REPORT) return false;
  if (!body.includes("✅") && !body.includes(": ")) return false;
  const leadIn =
    message
      .slice(Math.max(span[0] - 300, 0), span[0])
      .trimEnd()
      .split("\n")
      .at(-1) ?? "";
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
